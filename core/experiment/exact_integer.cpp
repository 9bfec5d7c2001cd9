#include "core/experiment/exact_integer.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

namespace weft {
namespace {

constexpr std::int64_t kLimb = std::int64_t{1} << 32;
constexpr std::int64_t kLargestHigh = std::int64_t{1} << 48;  ///< terms may pass 2^64 on the way, up to 2^80
constexpr std::int64_t kLargestFactor = std::int64_t{1} << 30;
constexpr std::int64_t kLargestExponent = 999;
constexpr std::size_t kLongestText = 200;  ///< so that a sum of terms cannot overflow `high`

/// high * 2^32 + low, with 0 <= low < 2^32. Not every compiler has a 128-bit integer.
struct Wide {
    std::int64_t high = 0;
    std::int64_t low = 0;

    void carry() {
        high += low >> 32;
        low &= kLimb - 1;
    }

    [[nodiscard]] bool multiplyAndAdd(std::int64_t factor, std::int64_t addend) {
        if (factor > 0 && high > kLargestHigh / factor) return false;
        high *= factor;
        low = low * factor + addend;
        carry();
        return true;
    }
};

bool take(std::string_view& text, char wanted) {
    if (!text.starts_with(wanted)) return false;
    text.remove_prefix(1);
    return true;
}

void skipSpaces(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::string takeDigits(std::string_view& text) {
    std::string digits(text.substr(0, text.find_first_not_of("0123456789")));
    text.remove_prefix(digits.size());
    return digits;
}

/// Commas must part thousands, so that a decimal comma as in "2,5" or "0,500" is not misread.
std::optional<std::string> takeGroupedDigits(std::string_view& text) {
    std::string digits = takeDigits(text);
    if (digits.empty()) return std::nullopt;
    if (text.starts_with(',') && (digits.size() > 3 || digits.front() == '0')) return std::nullopt;
    while (take(text, ',')) {
        const std::string group = takeDigits(text);
        if (group.size() != 3) return std::nullopt;
        digits += group;
    }
    return digits;
}

std::optional<Wide> valueOf(const std::string& digits) {
    Wide value;
    for (const char digit : digits) {
        if (!value.multiplyAndAdd(10, digit - '0')) return std::nullopt;
    }
    return value;
}

std::optional<std::int64_t> smallValueOf(const std::string& digits, std::int64_t largest) {
    const auto value = valueOf(digits);
    if (digits.empty() || !value || value->high != 0 || value->low > largest) return std::nullopt;
    return value->low;
}

std::optional<Wide> takePower(const std::string& baseDigits, std::string_view& text) {
    const auto base = smallValueOf(baseDigits, kLargestFactor);
    const auto exponent = smallValueOf(takeDigits(text), kLargestExponent);
    if (!base || !exponent) return std::nullopt;
    Wide power{0, 1};
    for (std::int64_t i = 0; i < *exponent; ++i) {
        if (!power.multiplyAndAdd(*base, 0)) return std::nullopt;
    }
    return power;
}

std::optional<Wide> takeDecimal(std::string digits, std::string_view& text) {
    std::int64_t zeros = 0;
    if (take(text, '.')) {
        const std::string fraction = takeDigits(text);
        digits += fraction;
        zeros -= std::ssize(fraction);
    }
    if (take(text, 'e') || take(text, 'E')) {
        const bool negative = take(text, '-');
        if (!negative) take(text, '+');
        const auto exponent = smallValueOf(takeDigits(text), kLargestExponent);
        if (!exponent) return std::nullopt;
        zeros += negative ? -*exponent : *exponent;
    }
    for (; zeros < 0 && !digits.empty(); ++zeros) {
        if (digits.back() != '0') return std::nullopt;
        digits.pop_back();
    }
    if (zeros > 0) digits.append(zeros, '0');
    return valueOf(digits);
}

std::optional<Wide> takeTerm(std::string_view& text) {
    skipSpaces(text);
    const auto digits = takeGroupedDigits(text);
    if (!digits) return std::nullopt;
    const auto term = take(text, '^') ? takePower(*digits, text) : takeDecimal(*digits, text);
    skipSpaces(text);
    return term;
}

}  // namespace

std::optional<Json> readExactInteger(std::string_view text) {
    if (text.size() > kLongestText) return std::nullopt;
    skipSpaces(text);
    Wide sum;
    for (bool first = true; first || !text.empty(); first = false) {
        const std::int64_t sign = take(text, '-') ? -1 : 1;
        if (sign > 0 && !take(text, '+') && !first) return std::nullopt;
        const auto term = takeTerm(text);
        if (!term) return std::nullopt;
        sum.high += sign * term->high;
        sum.low += sign * term->low;
        sum.carry();
    }
    if (sum.high >= kLimb || sum.high < -kLimb / 2) return std::nullopt;
    if (sum.high < 0) return Json(sum.high * kLimb + sum.low);
    return Json(static_cast<std::uint64_t>(sum.high) << 32 | static_cast<std::uint64_t>(sum.low));
}

}  // namespace weft
