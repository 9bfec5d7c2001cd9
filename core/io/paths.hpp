#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace weft {

// Text is UTF-8 throughout the project. A path's own narrow strings are not, on Windows.

inline std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

inline std::string utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

}  // namespace weft
