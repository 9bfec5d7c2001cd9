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
inline constexpr std::uint32_t kRowLength = kLanes * kTurn;
/// bitOf is exact below this.
inline constexpr std::uint32_t kOffsetLimit = 1U << 28U;

/// The number prime to 30 that has bit `index`.
WEFT_WHEEL std::uint32_t residueOf(std::uint32_t index) {
    return index / 8 * 30 + (static_cast<std::uint32_t>(0x1D17'1311'0D0B'0701U >> (index % 8 * 8)) & 0xFFU);
}

/// The numbers prime to 30 are spaced so evenly that offset * 4 / 15 counts them.
WEFT_WHEEL std::uint32_t bitOf(std::uint32_t offset) {
    return static_cast<std::uint32_t>(std::uint64_t{offset} * 0x4444'4445U >> 32U);
}

WEFT_WHEEL std::uint32_t wordOf(std::uint32_t bit) {
    const std::uint32_t turn = bit / kLanes;
    return turn ^ ((turn ^ bit) & (kLanes - 1));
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

/// Less than 1 / `divisor`, even after the rounding of a product with it, by at most one part in 2^20.
WEFT_WHEEL float shortInverse(std::uint32_t divisor) {
    constexpr float kNearlyOne = 1 - 0x1p-21F;
#ifdef __CUDA_ARCH__
    float inverse = 0;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(static_cast<float>(divisor)));
    return kNearlyOne * inverse;
#else
    return kNearlyOne / static_cast<float>(divisor);
#endif
}

/// Exact. A GPU has no integer division, and most have slow doubles, so this takes 20 bits of the quotient
/// at a time from a float that is sure to be too small.
WEFT_WHEEL std::uint32_t remainderOf(std::uint64_t number, std::uint32_t divisor) {
    const float inverse = shortInverse(divisor);
    float quotient = 0;
    do {
        quotient = static_cast<float>(number) * inverse;
        number -= static_cast<std::uint64_t>(quotient) * divisor;
    } while (quotient > 0x1p19F);
    return static_cast<std::uint32_t>(number) - (number >= divisor ? divisor : 0);
}

/// The multiples of a prime that have a bit, from the start of a turn on. The prime itself is among them.
/// `Offset` is signed, and holds 32 times the prime.
template <class Offset>
class Multiples {
public:
    WEFT_WHEEL Multiples(std::uint64_t turn, std::uint32_t prime) : prime_(prime) {
        // They repeat every 30 primes, with one in each eighth of that period.
        const std::uint32_t phase = remainderOf(turn * (kTurn / 30), prime);
        const auto eighth =
            static_cast<std::uint32_t>(static_cast<float>(phase) * shortInverse(prime) * 8) % 8;
        offset_ = static_cast<Offset>(prime) * static_cast<Offset>(residueOf(eighth)) -
                  static_cast<Offset>(phase) * 30;
        steps_ = rotateLeft(0x6424'2462U, 4 * eighth);
        if (offset_ < 0) advance();
    }

    [[nodiscard]] WEFT_WHEEL Offset offset() const { return offset_; }

    WEFT_WHEEL void advance() {
        steps_ = rotateLeft(steps_, 4);
        offset_ += static_cast<Offset>(prime_) * static_cast<Offset>(steps_ & 15U);
    }

private:
    std::uint32_t prime_;
    std::uint32_t steps_;  ///< the eight distances between factors, the next in the top 4 bits
    Offset offset_;
};

}  // namespace weft::sieve
