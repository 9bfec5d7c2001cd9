#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace weft::csv {

inline constexpr std::string_view kNoBreakSpace = "\u00A0";

inline bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Removes `prefix` if `text` starts with it.
inline bool take(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    if (found) text.remove_prefix(prefix.size());
    return found;
}

inline std::string_view trimmed(std::string_view text) {
    while (take(text, " ") || take(text, "\t") || take(text, kNoBreakSpace)) {
    }
    while (text.ends_with(' ') || text.ends_with('\t') || text.ends_with(kNoBreakSpace)) {
        text.remove_suffix(text.ends_with(kNoBreakSpace) ? kNoBreakSpace.size() : 1);
    }
    return text;
}

/// `list` has a space before and after each word.
inline bool isListed(std::string_view word, std::string_view list) {
    return word.size() < list.size() && word.find(' ') == std::string_view::npos &&
           list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

}  // namespace weft::csv
