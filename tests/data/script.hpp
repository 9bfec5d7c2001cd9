#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/io/scratch_folder.hpp"

namespace weft {

/// Runs Python `code` in `folder`, as the last argument of `command`. It must succeed. Returns its output.
inline std::string runScript(const std::string& command, const ScratchFolder& folder, std::string_view code) {
    folder.write("script.py", code);
    const std::string line =
        "cd \"" + utf8(folder / "") + "\" && " + command + " script.py > output.txt 2>&1";
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): the test's own words
    EXPECT_EQ(status, 0) << folder.read("output.txt");
    return folder.read("output.txt");
}

}  // namespace weft
