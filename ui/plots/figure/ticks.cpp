#include "ui/plots/figure/ticks.hpp"

#include <fmt/format.h>

namespace weft::ui {
namespace {

constexpr double kSlack = 1e-9;  // of a step, so that rounding loses no tick at an end

int decadeOf(double value) {
    return static_cast<int>(std::floor(std::log10(value) + kSlack));
}

std::string withTrueMinus(std::string text) {
    return text.starts_with('-') ? text.replace(0, 1, "−") : text;
}

std::string powerOfTen(int exponent) {
    static constexpr std::array kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text = "10";
    for (const char digit : std::to_string(exponent)) text += digit == '-' ? "⁻" : kRaised[digit - '0'];
    return text;
}

std::vector<double> multiplesIn(Span span, double step) {
    std::vector<double> multiples;
    const double first = std::ceil(span.low / step - kSlack);
    const auto count = static_cast<int>(std::floor(span.high / step + kSlack) - first) + 1;
    multiples.reserve(std::max(count, 0));
    for (int i = 0; i < count; ++i) multiples.push_back((first + i) * step + 0.0);  // never −0
    return multiples;
}

std::string titleOf(const Axis& axis, int exponent = 0, double offset = 0) {
    std::string title = axis.name;
    if (offset != 0) title += (offset > 0 ? " − " : " + ") + numberText(std::abs(offset), 15);
    std::string unit = axis.unit;
    if (exponent != 0) unit = unit.empty() ? "×" + powerOfTen(exponent) : powerOfTen(exponent) + ' ' + unit;
    return unit.empty() ? title : title + " (" + unit + ')';
}

/// `shown` and the ticks are values. Leading digits and powers of ten that all share go into the title.
Ticks evenTicks(const Axis& axis, Span shown, int most) {
    double step = roundStep(shown.size() / most);
    while (multiplesIn(shown, step).size() < 2) step = roundStep(step / 2.6);
    const bool startsWithTwo = std::lround(step / std::pow(10, decadeOf(step))) == 2;
    Ticks ticks{.major = multiplesIn(shown, step),
                .minor = multiplesIn(shown, step / (startsWithTwo ? 4 : 5))};

    double offset = 0;
    if (std::max(-shown.low, shown.high) > 1e5 * step) {
        const double round = std::pow(10, decadeOf(shown.size()) + 1);
        offset = std::floor(ticks.major.front() / round + kSlack) * round;
    }
    const int decade = decadeOf(std::max(offset - ticks.major.front(), ticks.major.back() - offset));
    const int exponent = decade >= 5 || decade < -2 ? 3 * static_cast<int>(std::floor(decade / 3.0)) : 0;
    const int decimals = std::max(0, exponent - decadeOf(step));
    for (const double value : ticks.major) {
        const double shortened = (std::round((value - offset) / step) * step + 0.0) / std::pow(10, exponent);
        ticks.labels.push_back(withTrueMinus(fmt::format("{:.{}f}", shortened, decimals)));
    }
    ticks.title = titleOf(axis, exponent, offset);
    return ticks;
}

std::vector<double> inEachDecade(Span shown, std::initializer_list<int> digits) {
    std::vector<double> places;
    for (const double decade : multiplesIn({shown.low - 1, shown.high}, 1)) {
        for (const int digit : digits) {
            if (shown.holds(decade + std::log10(digit))) places.push_back(decade + std::log10(digit));
        }
    }
    return places;
}

Ticks logarithmicTicks(const Axis& axis, Span shown, int most) {
    if (shown.size() < 1) {
        const Span values{axis.valueAt(shown.low), axis.valueAt(shown.high)};
        Ticks ticks = values.drawable() ? evenTicks(axis, values, most) : Ticks{};
        for (double& each : ticks.major) each = axis.placeOf(each);
        for (double& each : ticks.minor) each = axis.placeOf(each);
        return ticks;
    }
    double stride = std::ceil(shown.size() / (most + 1));
    while (stride > 1 && multiplesIn(shown, stride).size() < 2) --stride;
    Ticks ticks{.major = multiplesIn(shown, stride), .title = titleOf(axis)};
    if (shown.size() < 2 && (most > 3 || ticks.major.size() < 2))
        ticks.major = inEachDecade(shown, {1, 2, 5});
    if (stride == 1 && shown.size() < 10) {
        ticks.minor = inEachDecade(shown, {2, 3, 4, 5, 6, 7, 8, 9});
    } else if (stride <= 5) {
        ticks.minor = multiplesIn(shown, 1);
    }
    const bool plain = shown.low > -3.5 && shown.high < 4;
    for (const double place : ticks.major) {
        const double value = axis.valueAt(place);
        const long digit = std::lround(value / std::pow(10, decadeOf(value)));
        const std::string power = (digit == 1 ? "" : fmt::format("{}×", digit)) + powerOfTen(decadeOf(value));
        ticks.labels.push_back(plain ? numberText(value) : power);
    }
    return ticks;
}

Ticks categoryTicks(const Axis& axis, Span shown, int most) {
    const Span named{std::max(shown.low, 0.0),
                     std::min(shown.high, static_cast<double>(axis.categories.size() - 1))};
    Ticks ticks{.title = axis.name};
    if (named.empty()) return ticks;
    ticks.major = multiplesIn(named, std::ceil((named.size() + kSlack) / most));
    for (const double place : ticks.major) ticks.labels.push_back(axis.categories[std::lround(place)]);
    return ticks;
}

}  // namespace

double roundStep(double least) {
    const double power = std::pow(10, decadeOf(least));
    for (const double digit : {1, 2, 5}) {
        if (digit * power >= least * (1 - kSlack)) return digit * power;
    }
    return 10 * power;
}

Ticks ticksFor(const Axis& axis, Span shown, int most) {
    if (!axis.categories.empty()) return categoryTicks(axis, shown, most);
    return axis.logarithmic ? logarithmicTicks(axis, shown, most) : evenTicks(axis, shown, most);
}

std::string numberText(double value, int digits) {
    if (std::abs(value) < 1e15 && value == std::round(value))
        return withTrueMinus(fmt::format("{:.0f}", value + 0.0));
    std::string text = withTrueMinus(fmt::format("{:.{}g}", value, digits));
    const std::size_t mark = text.find('e');
    if (mark == std::string::npos) return text;
    return text.substr(0, mark) + "×" + powerOfTen(std::stoi(text.substr(mark + 1)));
}

}  // namespace weft::ui
