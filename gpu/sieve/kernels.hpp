#pragma once

#include "core/sieve/backend.hpp"
#include "gpu/runtime/stream.hpp"
#include "gpu/sieve/wheel.hpp"

namespace weft::sieve {

/// The first sieving primes, whose multiples are laid down as patterns.
inline constexpr std::uint32_t kPatternPrimes = 15;
WEFT_WHEEL constexpr std::uint32_t patternPrime(std::uint32_t index) {
    constexpr std::uint32_t kPrimes[kPatternPrimes] = {7,  11, 13, 17, 19, 23, 29, 31,
                                                       37, 41, 43, 47, 53, 59, 61};
    return kPrimes[index];
}

/// For gaps by half their size. The largest below 2^64 is 1550.
inline constexpr std::uint32_t kGapBins = 800;

/// Consecutive segments, one for each block. Numbers start from 7.
struct Segments {
    Interval range;
    std::uint32_t length = 0;  ///< numbers in each but the last
    std::uint32_t count = 0;
    std::uint32_t rows = 0;  ///< of shared memory for the bits; even

    const std::uint32_t* primes = nullptr;  ///< from 7 on
    std::uint32_t root = 0;                 ///< no larger prime is needed
    std::uint32_t warpPrimesEnd = 0;        ///< the primes before this index get a warp each; all below 2^16
    std::uint32_t threadPrimesEnd = 0;      ///< then a thread each; all below 2^26
    std::uint32_t primesEnd = 0;            ///< the rest have left their marks in `farMarks`
    /// Rows that start at the turn of the range's first number, and go on for kSpareRows more; or null.
    const std::uint32_t* farMarks = nullptr;
};

/// A segment reads whole pairs of rows, and each of its rows may straddle two.
inline constexpr std::uint32_t kSpareRows = 3;

/// Gathered by atomics, so it starts as zeros. Offsets count from the start of the segment's first turn.
struct SegmentTally {
    unsigned long long offsetSum;
    unsigned long long
        widestGap;  ///< its size in the upper half, and its start's offset inverted in the lower
    std::uint32_t count;
    std::uint32_t twins;
    std::uint32_t first;
    std::uint32_t last;
};

/// Gathered by atomics over all segments, so it starts as zeros. Bins are by half a gap's size.
struct GapTally {
    unsigned long long counts[kGapBins];
    /// Inverted: a prime that starts such a gap, which is the first one if that is larger than all before it.
    unsigned long long starts[kGapBins];
};

struct Tallies {
    SegmentTally* segments = nullptr;
    // At Depth::Detail:
    std::uint32_t modulus = 1;
    std::uint32_t* residues = nullptr;  ///< [segment][residue]
    GapTally* gaps = nullptr;
};

/// Shared memory that a block needs beside its rows, for tallying or listing.
constexpr std::uint32_t scratchBytes(Depth depth, std::uint32_t modulus) {
    return 4 * (depth == Depth::Detail ? 2 * kGapBins + modulus : kLanes);
}

void tallySegments(gpu::Stream& stream, const Segments& segments, Depth depth, const Tallies& tallies);

/// Writes each segment's primes from its place in `starts` on. `Prime` has 32 or 64 bits.
template <class Prime>
void listSegments(gpu::Stream& stream, const Segments& segments, const std::uint32_t* starts, Prime* primes);

/// Its marks take 133 MB.
inline constexpr std::uint64_t kLongestFarWindow = 4'000'000'000;

/// Rows of bits in global memory.
struct FarWindow {
    Interval range;  ///< starts at a multiple of 120
    std::uint32_t* marks = nullptr;
};

/// Marks the multiples of those `primes` that are at most `root`, but may skip what pattern primes mark.
void markFarMultiples(gpu::Stream& stream, const std::uint32_t* primes, std::uint32_t count,
                      std::uint32_t root, const FarWindow& window);

}  // namespace weft::sieve
