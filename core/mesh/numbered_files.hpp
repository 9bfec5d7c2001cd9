#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace weft {

struct NumberedFiles {
    std::vector<std::filesystem::path> files;  ///< by rising number
    std::string gap;  ///< a sentence on the first place where the numbers skip, if they rise unevenly
};

/// The files beside `anyOne` whose names differ from it in one number, itself included. Throws BadInput
/// unless there are at least two, with distinct numbers.
NumberedFiles findNumberedFiles(const std::filesystem::path& anyOne);

}  // namespace weft
