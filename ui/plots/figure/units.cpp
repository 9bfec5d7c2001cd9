#include "ui/plots/figure/units.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <string>

namespace weft::ui {
namespace {

using Powers = std::array<int, 6>;  ///< of the metre, kilogram, second, radian, byte and key

struct Unit {
    double size = 1;
    Powers powers{};
};

struct NamedUnit {
    std::string_view name;
    Unit unit;
    bool takesPrefix = false;
};

constexpr Unit kSecond{1, {0, 0, 1}};
constexpr Unit kDegree{std::numbers::pi / 180, {0, 0, 0, 1}};
constexpr std::array<NamedUnit, 22> kUnits{{
    {"m", {1, {1}}, true},
    {"g", {1e-3, {0, 1}}, true},
    {"s", kSecond, true},
    {"sec", kSecond, true},
    {"seconds", kSecond},
    {"Hz", {1, {0, 0, -1}}, true},
    {"N", {1, {1, 1, -2}}, true},
    {"Nm", {1, {2, 1, -2}}, true},
    {"J", {1, {2, 1, -2}}, true},
    {"W", {1, {2, 1, -3}}, true},
    {"Pa", {1, {-1, 1, -2}}, true},
    {"bar", {1e5, {-1, 1, -2}}, true},
    {"rad", {1, {0, 0, 0, 1}}, true},
    {"B", {1, {0, 0, 0, 0, 1}}, true},
    {"keys", {1, {0, 0, 0, 0, 0, 1}}, true},
    {"min", {60, {0, 0, 1}}},
    {"h", {3600, {0, 0, 1}}},
    {"in", {0.0254, {1}}},
    {"ft", {0.3048, {1}}},
    {"deg", kDegree},
    {"°", kDegree},
    {"1", {}},
}};

// Keyboards have both the micro sign and the Greek letter.
constexpr std::array<std::pair<std::string_view, double>, 12> kPrefixes{{{"", 1},
                                                                         {"p", 1e-12},
                                                                         {"n", 1e-9},
                                                                         {"\u00b5", 1e-6},
                                                                         {"\u03bc", 1e-6},
                                                                         {"u", 1e-6},
                                                                         {"m", 1e-3},
                                                                         {"c", 1e-2},
                                                                         {"h", 1e2},
                                                                         {"k", 1e3},
                                                                         {"M", 1e6},
                                                                         {"G", 1e9}}};

std::optional<Unit> unitNamed(std::string_view name) {
    for (const auto& [prefix, size] : kPrefixes) {
        if (!name.starts_with(prefix)) continue;
        for (const NamedUnit& each : kUnits) {
            if (each.name == name.substr(prefix.size()) && (prefix.empty() || each.takesPrefix))
                return Unit{size * each.unit.size, each.unit.powers};
        }
    }
    return std::nullopt;
}

/// With spaces for products, and powers in plain digits.
std::string inAscii(std::string_view text) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kSpellings{
        {{"·", " "}, {"⋅", " "}, {"*", " "}, {"^", ""}, {"⁻", "-"}, {"¹", "1"}, {"²", "2"}, {"³", "3"}}};
    std::string plain(text);
    for (const auto& [from, to] : kSpellings) {
        for (std::size_t at = plain.find(from); at != std::string::npos; at = plain.find(from, at))
            plain.replace(at, from.size(), to);
    }
    return plain;
}

/// Multiplies by a term such as "mm2", or divides if `sign` is -1. False if the term is unknown.
bool multiply(Unit& product, std::string_view term, int sign) {
    const std::size_t digits = std::min(term.find_first_of("-0123456789", 1), term.size());
    const auto unit = unitNamed(term.substr(0, digits));
    signed char power = 1;
    const char* end = term.data() + term.size();
    if (!unit || (digits < term.size() && std::from_chars(term.data() + digits, end, power).ptr != end))
        return false;
    product.size *= std::pow(unit->size, sign * power);
    for (std::size_t i = 0; i < product.powers.size(); ++i)
        product.powers[i] += sign * power * unit->powers[i];
    return true;
}

std::optional<Unit> parse(std::string_view text) {
    const std::string plain = inAscii(text);
    Unit product;
    int sign = 1;
    for (std::size_t start = 0; start < plain.size();) {
        const std::size_t end = std::min(plain.find_first_of(" /", start), plain.size());
        if (end > start && !multiply(product, std::string_view(plain).substr(start, end - start), sign))
            return std::nullopt;
        if (plain[end] == '/') sign = -1;
        start = end + 1;
    }
    return product;
}

}  // namespace

std::optional<double> conversionFactor(std::string_view from, std::string_view to) {
    if (from == to) return 1;
    const auto source = parse(from);
    const auto target = parse(to);
    if (!source || !target || source->powers != target->powers) return std::nullopt;
    return source->size / target->size;
}

}  // namespace weft::ui
