#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/mesh/mesh.hpp"

namespace weft::formats {

/// Compares with a lower-case word, ignoring ASCII case.
bool isWord(std::string_view text, std::string_view lowerCase);

/// A piece of a file as a message may show it: in quotes, short and printable.
std::string shown(std::string_view text);

/// These take the whole text, and ignore the locale. A number may have a decimal comma, as some exporters
/// write.
std::optional<double> parseNumber(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);

/// Splits text into lines and words. Lines end in LF, CRLF or CR; `#` starts a comment; a backslash at the
/// end of a line continues it. Failures throw FormatError with the current line.
class TextScanner {
public:
    explicit TextScanner(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    /// Drops the rest of this line and moves to the next that has a word. False at the end of the text.
    bool nextLine();
    /// The next word of this line; empty after its last.
    std::string_view word();

    double number(std::string_view what);
    std::int64_t integer(std::string_view what);
    Point position();

    /// The text after this line, for formats that turn binary.
    std::string_view afterLine();
    std::size_t remainingBytes() const { return end_ - at_; }
    std::size_t line() const { return line_; }

    [[noreturn]] void fail(const std::string& cause) const;
    [[noreturn]] void failExpecting(std::string_view what, std::string_view found) const;

private:
    void skipLine();
    void skipBlanks();
    bool atContinuation() const;

    const char* at_;
    const char* end_;
    std::size_t line_ = 0;
};

}  // namespace weft::formats
