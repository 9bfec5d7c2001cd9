// A double is a whole multiple of a power of two, so a determinant of doubles can be summed without error in
// one long integer. Unlike floating-point expansions, that neither overflows nor underflows.

#include "core/mesh/orientation.hpp"

#include <cstdint>

namespace weft {
namespace {

constexpr int kMantissaBits = 53;
constexpr int kLowestExponent = -1073;  // of frexp
constexpr int kHighestExponent = 1024;
constexpr int kDigitBits = 18;
constexpr int kDigits = 4;
constexpr std::int64_t kDigitMask = (std::int64_t{1} << kDigitBits) - 1;
constexpr int kPlaces = 3 * ((kHighestExponent - kLowestExponent) / kDigitBits + kDigits);
static_assert(kDigits * kDigitBits >= kMantissaBits + kDigitBits - 1, "a shifted mantissa must fit");
static_assert(24 * 12 < 1 << (63 - 3 * kDigitBits), "a place takes 12 products from each of 24 terms");

/// The digits carry the number's sign. The first is worth 2^(kDigitBits * place) of the smallest unit.
struct Number {
    std::array<std::int64_t, kDigits> digits{};
    int place = 0;
};

using ExactPoint = std::array<Number, 3>;

Number numberOf(double value) {
    int exponent = 0;
    const double fraction = std::frexp(std::abs(value), &exponent);
    const auto mantissa = static_cast<std::uint64_t>(std::ldexp(fraction, kMantissaBits));
    const int shift = (exponent - kLowestExponent) % kDigitBits;
    Number number{.place = (exponent - kLowestExponent) / kDigitBits};
    for (int digit = 0; digit < kDigits; ++digit) {
        const std::uint64_t bits = digit == 0 ? mantissa << shift : mantissa >> (digit * kDigitBits - shift);
        number.digits[digit] = static_cast<std::int64_t>(bits & kDigitMask) * (value < 0 ? -1 : 1);
    }
    return number;
}

ExactPoint exactly(const Point& point) {
    return {numberOf(point[0]), numberOf(point[1]), numberOf(point[2])};
}

class ExactSum {
public:
    void addDeterminant(int sign, const ExactPoint& a, const ExactPoint& b, const ExactPoint& c) {
        for (int axis = 0; axis < 3; ++axis) {
            addProduct(sign, a[axis], b[(axis + 1) % 3], c[(axis + 2) % 3]);
            addProduct(-sign, a[axis], b[(axis + 2) % 3], c[(axis + 1) % 3]);
        }
    }

    [[nodiscard]] int sign() const {
        std::int64_t carry = 0;
        bool remainder = false;
        for (const std::int64_t place : places_) {
            carry += place;
            remainder = remainder || (carry & kDigitMask) != 0;
            carry >>= kDigitBits;
        }
        return carry < 0 ? -1 : static_cast<int>(carry > 0 || remainder);
    }

private:
    void addProduct(int sign, const Number& a, const Number& b, const Number& c) {
        const int first = a.place + b.place + c.place;
        for (int i = 0; i < kDigits; ++i) {
            for (int j = 0; j < kDigits; ++j) {
                const std::int64_t pair = sign * a.digits[i] * b.digits[j];
                for (int k = 0; k < kDigits; ++k) places_[first + i + j + k] += pair * c.digits[k];
            }
        }
    }

    std::array<std::int64_t, kPlaces> places_{};
};

}  // namespace

int orientation(const Point& a, const Point& b, const Point& c, const Point& d) {
    if (const int sign = evidentOrientation(a, b, c, d); sign != 0) return sign;
    for (int axis = 0; axis < 3; ++axis) {
        if (a[axis] == b[axis] && a[axis] == c[axis] && a[axis] == d[axis]) return 0;
    }
    const std::array<ExactPoint, 4> points{exactly(a), exactly(b), exactly(c), exactly(d)};
    ExactSum volume;
    volume.addDeterminant(1, points[1], points[2], points[3]);
    volume.addDeterminant(-1, points[0], points[2], points[3]);
    volume.addDeterminant(1, points[0], points[1], points[3]);
    volume.addDeterminant(-1, points[0], points[1], points[2]);
    return volume.sign();
}

}  // namespace weft
