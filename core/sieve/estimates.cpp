#include "core/sieve/estimates.hpp"

#include <algorithm>
#include <cmath>

namespace weft::sieve {
namespace {

/// Far out, two values of the function would cancel, so a narrow range integrates the slope by Simpson's
/// rule.
double growth(Interval range, double (*function)(double), double (*slope)(double)) {
    const auto last = static_cast<double>(range.last);
    if (range.first <= 2) return range.last < 2 ? 0 : function(last);
    const auto before = static_cast<double>(range.first - 1);
    const auto width = static_cast<double>(range.span() + 1);
    if (width > 0.01 * before) return function(last) - function(before);
    return width / 6 * (slope(before) + 4 * slope(before + width / 2) + slope(last));
}

}  // namespace

std::uint32_t wholeRoot(std::uint64_t number) {
    auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(number)));
    root = std::min<std::uint64_t>(root + 1, UINT32_MAX);
    while (root * root > number) --root;
    return static_cast<std::uint32_t>(root);
}

std::uint64_t primeCountBound(std::uint32_t limit) {
    if (limit < 2) return 0;
    // Dusart's bound, which holds for all x > 1.
    const double log = std::log(limit);
    return static_cast<std::uint64_t>(limit / log * (1 + 1.2762 / log)) + 1;
}

double growthOfLi(Interval range) {
    return growth(
        range, [](double x) { return std::expint(std::log(x)); }, [](double x) { return 1 / std::log(x); });
}

double growthOfXOverLog(Interval range) {
    return growth(
        range, [](double x) { return x / std::log(x); },
        [](double x) { return (1 - 1 / std::log(x)) / std::log(x); });
}

}  // namespace weft::sieve
