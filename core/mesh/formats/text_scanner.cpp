#include "core/mesh/formats/text_scanner.hpp"

#include <algorithm>
#include <charconv>

#include "core/mesh/formats/format_error.hpp"
#include "core/mesh/formats/mesh_builder.hpp"

namespace weft::formats {
namespace {

constexpr std::size_t kLongestShown = 40;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool endsLine(char c) {
    return c == '\n' || c == '\r';
}

/// Control characters count too: files end in NULs or a DOS Ctrl-Z.
bool separates(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

template <typename Number>
std::optional<Number> parseWhole(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

}  // namespace

bool isWord(std::string_view text, std::string_view lowerCase) {
    return std::equal(text.begin(), text.end(), lowerCase.begin(), lowerCase.end(), [](char c, char wanted) {
        return (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) == wanted;
    });
}

std::string shown(std::string_view text) {
    std::string result = "\"";
    for (const char c : text.substr(0, kLongestShown)) result += c >= ' ' && c <= '~' ? c : '?';
    return result + (text.size() > kLongestShown ? "...\"" : "\"");
}

std::optional<double> parseNumber(std::string_view text) {
    if (const auto value = parseWhole<double>(text)) return value;
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    std::string withPoint(text);
    withPoint[comma] = '.';
    return parseWhole<double>(withPoint);
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    return parseWhole<std::int64_t>(text);
}

bool TextScanner::nextLine() {
    do {
        if (line_ > 0) skipLine();
        if (at_ == end_) return false;
        ++line_;
        // Files that were joined end to end have a byte order mark at each join.
        if (std::string_view(at_, end_).starts_with(kByteOrderMark)) at_ += kByteOrderMark.size();
        skipBlanks();
    } while (at_ == end_ || endsLine(*at_) || *at_ == '#');
    return true;
}

std::string_view TextScanner::word() {
    skipBlanks();
    const char* start = at_;
    while (at_ != end_ && !separates(*at_) && *at_ != '#' && !atContinuation()) ++at_;
    return {start, at_};
}

double TextScanner::number(std::string_view what) {
    const std::string_view text = word();
    if (const auto value = parseNumber(text)) return *value;
    failExpecting(what, text);
}

std::int64_t TextScanner::integer(std::string_view what) {
    const std::string_view text = word();
    if (const auto value = parseInteger(text)) return *value;
    failExpecting(what, text);
}

Point TextScanner::position() {
    const Point point{number("an x coordinate"), number("a y coordinate"), number("a z coordinate")};
    if (!isUsable(point)) fail(std::string("this vertex ") + kUnusablePosition);
    return point;
}

std::string_view TextScanner::afterLine() {
    skipLine();
    return {at_, end_};
}

void TextScanner::fail(const std::string& cause) const {
    throw FormatError(cause, line_);
}

void TextScanner::failExpecting(std::string_view what, std::string_view found) const {
    const std::string expected = "expected " + std::string(what);
    if (!found.empty()) fail(expected + " but found " + shown(found));
    fail(expected + (at_ == end_ ? " but the file is cut short" : " but the line ends"));
}

void TextScanner::skipLine() {
    while (at_ != end_ && !endsLine(*at_)) ++at_;
    if (at_ == end_) return;
    const bool isReturn = *at_++ == '\r';
    if (isReturn && at_ != end_ && *at_ == '\n') ++at_;
}

void TextScanner::skipBlanks() {
    while (at_ != end_ && !endsLine(*at_)) {
        if (separates(*at_)) {
            ++at_;
        } else if (atContinuation()) {
            skipLine();
            ++line_;
        } else {
            break;
        }
    }
}

bool TextScanner::atContinuation() const {
    if (*at_ != '\\') return false;
    const char* after = at_ + 1;
    while (after != end_ && (*after == ' ' || *after == '\t')) ++after;
    return after == end_ || endsLine(*after);
}

}  // namespace weft::formats
