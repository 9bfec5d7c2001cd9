#pragma once

#include <filesystem>
#include <string>

namespace weft {

/// All the bytes of a file or pipe. Throws BadInput, naming the file and the cause.
std::string readFile(const std::filesystem::path& file);

/// Text as editors save it, as UTF-8 without a byte order mark. UTF-16 is converted; line ends are left
/// alone.
std::string decodeText(std::string bytes);

inline std::string readTextFile(const std::filesystem::path& file) {
    return decodeText(readFile(file));
}

}  // namespace weft
