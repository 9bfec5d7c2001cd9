#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace weft {

/// The names of a sequence of frames: a prefix, five or more digits, and an ending.
struct FrameFiles {
    std::filesystem::path folder;
    std::string prefix;
    std::string ending;  ///< with its dot

    [[nodiscard]] std::filesystem::path at(std::uint64_t number) const;

    /// Those that exist, from that number on. A number past 99999 counts only in an unbroken sequence, so
    /// that a user's 20250131.obj is no frame.
    [[nodiscard]] std::vector<std::filesystem::path> existing(std::uint64_t from = 0) const;

    /// Throws RunFailure.
    void removeFrom(std::uint64_t number) const;
};

}  // namespace weft
