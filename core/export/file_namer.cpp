#include <algorithm>
#include <array>

#include "core/data/unicode.hpp"
#include "core/export/export_file.hpp"

namespace weft {
namespace {

/// Characters. With four bytes each, a number and an ending still fit in 255.
constexpr std::size_t kLongestName = 56;

bool isForbidden(char32_t point) {
    return point < U' ' || point == 0x7F ||
           std::u32string_view(U"<>:\"/\\|?*").find(point) != std::u32string_view::npos;
}

/// Windows keeps these for devices, whatever follows a dot.
bool isDeviceName(const std::string& name) {
    std::string stem = lowerCase(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    const bool isPort = (stem.starts_with("com") || stem.starts_with("lpt")) && stem.size() == 4 &&
                        stem[3] >= '0' && stem[3] <= '9';
    return isPort || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

/// Exact for the common alphabets. All rarer letters that may have a case count as one, which at worst
/// numbers a name needlessly.
char32_t withoutCase(char32_t point) {
    struct Alphabet {
        char32_t firstCapital;
        char32_t size;
    };
    constexpr char32_t kToSmall = 0x20;
    for (const Alphabet alphabet : {Alphabet{U'A', 26}, {U'À', 31}, {U'Α', 25}, {U'А', 32}}) {
        if (point - alphabet.firstCapital < alphabet.size) return point + kToSmall;
        if (point - alphabet.firstCapital - kToSmall < alphabet.size) return point;
    }
    const bool mayHaveCase =
        (point >= 0xFF && point < 0x590) || (point >= 0x1E00 && point < 0x2E00) || point > 0xFF00;
    return mayHaveCase ? U'?' : point;
}

std::string keyOf(const std::string& name) {
    std::u32string points = codePoints(name);
    std::transform(points.begin(), points.end(), points.begin(), withoutCase);
    return utf8Of(points);
}

std::string harmless(std::string_view text) {
    std::u32string points = codePoints(text);
    std::replace_if(points.begin(), points.end(), isForbidden, U'_');
    // A dot in front would hide the file, and a dash would make it an option. Windows drops dots at the end.
    points = points.erase(0, points.find_first_not_of(U" .-")).substr(0, kLongestName);
    points.erase(points.find_last_not_of(U" .") + 1);
    const std::string name = utf8Of(points);
    return name.empty() ? "untitled" : isDeviceName(name) ? "_" + name : name;
}

}  // namespace

std::string FileNamer::nameFor(std::string_view text) {
    const std::string stem = harmless(text);
    std::string name = stem;
    for (int number = 2; std::find(taken_.begin(), taken_.end(), keyOf(name)) != taken_.end(); ++number) {
        name = stem + "-" + std::to_string(number);
    }
    taken_.push_back(keyOf(name));
    return name;
}

}  // namespace weft
