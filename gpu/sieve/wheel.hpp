#pragma once

// Where a number's bit is, and how to step from one multiple of a prime to the next.
//
// Only numbers prime to 30 have a bit: 32 in each *turn* of 120 numbers. Bits are counted from a multiple
// of 120. A *row* is 32 turns in 32 words, of which each holds one residue modulo 120 in all those turns.
// So each residue has a bank of shared memory to itself.

#include <cstdint>

#ifdef __CUDACC__
#define WEFT_WHEEL __host__ __device__ __forceinline__
#else
#define WEFT_WHEEL inline
#endif

namespace weft::sieve {

inline constexpr std::uint32_t kTurn = 120;
inline constexpr std::uint32_t kLanes = 32;
inline constexpr std::uint32_t kRowBytes = kLanes * 4;
/// The numbers prime to 30 are spaced so evenly that n * 4 / 15 counts them. In 32 bits it is exact below
/// this.
inline constexpr std::uint32_t kShortOffsetLimit = 1U << 28U;

/// The number prime to 30 that has bit `index`, for the first 32.
WEFT_WHEEL std::uint32_t residueOf(std::uint32_t index) {
    return index / 8 * 30 + (static_cast<std::uint32_t>(0x1D17'1311'0D0B'0701U >> (index % 8 * 8)) & 0xFFU);
}

WEFT_WHEEL std::uint32_t bitOf(std::uint32_t offset) {
    return static_cast<std::uint32_t>(std::uint64_t{offset} * 0x4444'4445U >> 32U);
}

WEFT_WHEEL std::uint64_t bitOf(std::uint64_t offset) {
    return offset * 4 / 15;
}

template <class Index>
WEFT_WHEEL Index wordOf(Index bit) {
    return (bit / kLanes & ~Index{kLanes - 1}) | (bit & (kLanes - 1));
}

WEFT_WHEEL std::uint32_t maskOf(std::uint32_t bit) {
    return 1U << (bit / kLanes % 32);
}

WEFT_WHEEL std::uint32_t rotateLeft(std::uint32_t word, std::uint32_t by) {
#ifdef __CUDA_ARCH__
    return __funnelshift_l(word, word, by);
#else
    return word << (by % 32) | word >> ((32 - by) % 32);
#endif
}

struct Division {
    std::uint64_t quotient;
    std::uint32_t remainder;
};

/// Exact. A GPU has no integer division, and most have slow doubles, so this takes 20 bits of the quotient
/// at a time from a float that is sure to be too small.
WEFT_WHEEL Division divide(std::uint64_t number, std::uint32_t divisor) {
    constexpr float kNearlyOne = 1 - 0x1p-21F;
#ifdef __CUDA_ARCH__
    const float inverse = __fdividef(kNearlyOne, static_cast<float>(divisor));
#else
    const float inverse = kNearlyOne / static_cast<float>(divisor);
#endif
    std::uint64_t quotient = 0;
    float estimate = 0;
    do {
        estimate = static_cast<float>(number) * inverse;
        const auto part = static_cast<std::uint64_t>(estimate);
        quotient += part;
        number -= part * divisor;
    } while (estimate > 0x1p19F);
    const bool isShort = number >= divisor;
    return {quotient + (isShort ? 1 : 0), static_cast<std::uint32_t>(number) - (isShort ? divisor : 0)};
}

/// The multiples of a prime that have a bit, from the first past `base`, which is a multiple of 30.
/// The prime itself is among them.
template <class Offset>
class Multiples {
public:
    WEFT_WHEEL Multiples(std::uint64_t base, std::uint32_t prime) : prime_(prime) {
        const Division division = divide(base, prime);
        const auto passed = static_cast<std::uint32_t>(division.quotient % 30);
        // For each residue of the last factor passed: how far it is to one that is prime to 30, in 4 bits.
        const std::uint64_t distances = passed < 16 ? 0x2341'2123'4123'4561U : 0x21'2345'6123'4121U;
        const std::uint32_t ahead = static_cast<std::uint32_t>(distances >> (passed % 16 * 4)) & 15U;
        factor_ = division.quotient + ahead;
        offset_ = Offset{prime} * ahead - division.remainder;
        steps_ = rotateLeft(0x6424'2462U, 4 * bitOf(passed + ahead));
    }

    /// From `base`.
    [[nodiscard]] WEFT_WHEEL Offset offset() const { return offset_; }
    /// The multiple over the prime.
    [[nodiscard]] WEFT_WHEEL std::uint64_t factor() const { return factor_; }

    WEFT_WHEEL void advance() {
        steps_ = rotateLeft(steps_, 4);
        factor_ += steps_ & 15U;
        offset_ += Offset{prime_} * (steps_ & 15U);
    }

private:
    std::uint32_t prime_;
    std::uint32_t steps_;  ///< the eight distances between factors, the next in the top 4 bits
    std::uint64_t factor_;
    Offset offset_;
};

}  // namespace weft::sieve
