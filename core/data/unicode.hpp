#pragma once

#include <string>
#include <string_view>

namespace weft {

/// A byte that is not part of valid UTF-8 is read as Windows-1252, which is what such text nearly always is.
std::u32string codePoints(std::string_view text);

/// What is no character becomes U+FFFD.
std::string utf8Of(std::u32string_view points);

/// Reads stray bytes as `codePoints` does.
std::string validUtf8(std::string_view text);

/// Changes A to Z only, whatever the locale.
std::string lowerCase(std::string_view text);

/// Turns the full-width forms of East Asian keyboards, such as （１）, into ASCII.
std::string withNarrowForms(std::string_view text);

bool isAscii(std::string_view text);

}  // namespace weft
