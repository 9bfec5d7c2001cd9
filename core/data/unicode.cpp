#include "core/data/unicode.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace weft {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
/// [bytes of UTF-8] the least code point that needs so many
constexpr std::array<char32_t, 5> kLeastOfLength{0, 0, 0x80, 0x800, 0x10000};
/// Windows-1252 from 0x80 to 0x9F. Its other bytes are their own code points.
constexpr std::u32string_view kWindowsLetters = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(kWindowsLetters.size() == 32);

bool isAsciiByte(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

bool isCharacter(char32_t point) {
    return point < 0xD800 || (point > 0xDFFF && point <= 0x10FFFF);
}

/// The character that the first `length` bytes spell, if they do.
std::optional<char32_t> sequenceAt(std::string_view text, std::size_t length) {
    if (length < 2 || length > 4 || length > text.size()) return std::nullopt;
    char32_t point = static_cast<unsigned char>(text[0]) & (0x7FU >> length);
    for (const char letter : text.substr(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >> 6U != 2) return std::nullopt;
        point = point << 6U | (byte & 0x3FU);
    }
    return point >= kLeastOfLength[length] && isCharacter(point) ? std::optional(point) : std::nullopt;
}

}  // namespace

std::u32string codePoints(std::string_view text) {
    std::u32string points;
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text.front());
        const auto length = static_cast<std::size_t>(std::countl_one(lead));
        const std::optional<char32_t> point = sequenceAt(text, length);
        points += point.value_or(lead >= 0x80 && lead < 0xA0 ? kWindowsLetters[lead - 0x80U] : lead);
        text.remove_prefix(point ? length : 1);
    }
    return points;
}

std::string utf8Of(std::u32string_view points) {
    std::string text;
    for (char32_t point : points) {
        if (!isCharacter(point)) point = kReplacement;
        unsigned length = 4;
        while (point < kLeastOfLength[length]) --length;
        const unsigned leadBits = length == 1 ? 0 : 0xFF00U >> length;
        text += static_cast<char>(leadBits | point >> (6 * (length - 1)));
        while (--length > 0) text += static_cast<char>(0x80U | (point >> (6 * (length - 1)) & 0x3FU));
    }
    return text;
}

std::string validUtf8(std::string_view text) {
    std::string valid;
    valid.reserve(text.size());
    for (auto at = text.begin(); at != text.end();) {
        const auto plainEnd = std::find_if_not(at, text.end(), isAsciiByte);
        valid.append(at, plainEnd);
        at = std::find_if(plainEnd, text.end(), isAsciiByte);
        valid += utf8Of(codePoints({plainEnd, at}));
    }
    return valid;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::string withNarrowForms(std::string_view text) {
    std::u32string points = codePoints(text);
    for (char32_t& point : points) {
        if (point >= U'！' && point <= U'～') point -= U'！' - U'!';
    }
    return utf8Of(points);
}

bool isAscii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), isAsciiByte);
}

}  // namespace weft
