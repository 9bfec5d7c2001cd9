#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/sort/key_format.hpp"

namespace weft::sort {

inline const char* nameOf(KeyType type) {
    return kKeyTypeNames.at(static_cast<std::size_t>(type));
}

/// Nothing unless `text` is a number that the type holds. Integers are exact, also when written as 1e18
/// or 7.0.
std::optional<std::uint64_t> readKey(std::string_view text, KeyType type);
/// Why `readKey` refuses: "is not a number".
std::string whyNoKey(std::string_view text, KeyType type);

/// The shortest text that reads back exactly, but for the payload of a NaN.
std::string keyText(std::uint64_t key, KeyType type);
/// Rounded, for plots.
double keyValue(std::uint64_t key, KeyType type);

/// As NumPy names the type, after the mark for byte order: "u4".
std::string npyCodeOf(KeyType type);

}  // namespace weft::sort
