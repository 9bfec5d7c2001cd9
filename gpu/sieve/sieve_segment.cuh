#pragma once

// One block sieves one segment in shared memory. A set bit is a composite; wheel.hpp has the layout.

#include <utility>

#include "gpu/sieve/kernels.hpp"

namespace weft::sieve {

inline constexpr std::uint32_t kThreads = 1024;
inline constexpr std::uint32_t kWarps = kThreads / kLanes;
inline constexpr std::uint32_t kAllLanes = ~0U;
inline constexpr std::uint32_t kNoPrime = ~0U;

/// The rows, and then the scratch.
extern __shared__ __align__(kRowBytes) std::uint32_t sharedWords[];

__device__ inline std::uint32_t laneIndex() {
    return threadIdx.x % kLanes;
}

/// Through a shuffle, so that the compiler knows it to be the same in all lanes.
__device__ inline std::uint32_t warpIndex() {
    return __shfl_sync(kAllLanes, threadIdx.x / kLanes, 0);
}

/// This block's segment, and this warp's share of its rows.
struct Segment {
    std::uint64_t firstTurn;
    std::uint32_t first;  ///< offset from base()
    std::uint32_t last;
    std::uint32_t rows;
    std::uint32_t root;
    std::uint32_t rowsBegin;
    std::uint32_t rowsEnd;

    __device__ explicit Segment(const Segments& all) {
        const std::uint64_t start = all.range.first + std::uint64_t{blockIdx.x} * all.length;
        firstTurn = start / kTurn;
        first = start % kTurn;
        last = first + min(all.range.last - start, std::uint64_t{all.length - 1});
        const std::uint32_t pairs = last / (2 * kRowLength) + 1;
        rows = 2 * pairs;
        root = min(all.root, __float2uint_ru(__fsqrt_ru(__ull2float_ru(base() + last))));
        rowsBegin = pairs * warpIndex() / kWarps * 2;
        rowsEnd = pairs * (warpIndex() + 1) / kWarps * 2;
    }

    [[nodiscard]] __device__ std::uint64_t base() const { return firstTurn * kTurn; }
};

/// The marks of a small prime in this lane's bank, for two rows at a time.
template <std::uint32_t Index>
class Pattern {
public:
    /// Lane `Index` holds this prime's phase.
    __device__ explicit Pattern(std::uint32_t phases) {
        const std::uint32_t offset = residueOf(laneIndex()) + kTurn * __shfl_sync(kAllLanes, phases, Index);
        turn_ = offset * kMinusInverse % kPrime;
    }

    __device__ std::uint64_t next() {
        const std::uint64_t marks = kComb << turn_;
        turn_ = min(turn_ - 64 % kPrime, turn_ - 64 % kPrime + kPrime);
        return marks;
    }

private:
    static constexpr std::uint32_t kPrime = patternPrime(Index);
    static constexpr std::uint64_t kComb = [] {
        std::uint64_t comb = 0;
        for (std::uint32_t bit = 0; bit < 64; bit += kPrime) comb |= std::uint64_t{1} << bit;
        return comb;
    }();
    /// -1 / 120, modulo the prime.
    static constexpr std::uint32_t kMinusInverse = [] {
        std::uint32_t inverse = 1;
        while ((inverse * kTurn + 1) % kPrime != 0) ++inverse;
        return inverse;
    }();

    std::uint32_t turn_;
};

template <std::uint32_t... Index>
__device__ void layPatterns(const Segments& all, const Segment& segment,
                            std::integer_sequence<std::uint32_t, Index...> /*indices*/) {
    const std::uint32_t lanePrime = all.primes[min(laneIndex(), kPatternPrimes - 1)];
    const std::uint32_t phases = remainderOf(segment.firstTurn + segment.rowsBegin * kLanes, lanePrime);
    [&](auto... patterns) {
        for (std::uint32_t row = segment.rowsBegin; row < segment.rowsEnd; row += 2) {
            const std::uint64_t marks = (patterns.next() | ...);
            sharedWords[row * kLanes + laneIndex()] = static_cast<std::uint32_t>(marks);
            sharedWords[(row + 1) * kLanes + laneIndex()] = marks >> 32U;
        }
    }(Pattern<Index>(phases)...);
}

__device__ inline void addFarMarks(const Segments& all, const Segment& segment) {
    const std::uint64_t turn = segment.firstTurn - all.range.first / kTurn;
    const std::uint32_t* marks = all.farMarks + turn / kLanes * kLanes + laneIndex();
#pragma unroll 8
    for (std::uint32_t row = segment.rowsBegin; row < segment.rowsEnd; ++row) {
        sharedWords[row * kLanes + laneIndex()] |=
            __funnelshift_r(__ldg(marks + row * kLanes), __ldg(marks + (row + 1) * kLanes), turn);
    }
}

/// Marks what lies before and after the segment in its rows. For one warp.
__device__ inline void markOutside(const Segment& segment) {
    const std::uint32_t residue = residueOf(laneIndex());
    if (residue < segment.first) atomicOr(&sharedWords[laneIndex()], 1U);
    std::uint32_t turn = (segment.last + kTurn - residue) / kTurn;
    for (std::uint32_t row = turn / kLanes; row < segment.rows; ++row, turn = 0) {
        atomicOr(&sharedWords[row * kLanes + laneIndex()], ~0U << (turn % kLanes));
    }
}

/// A warp marks one prime's multiples together. Those by the 32 residues of 120 fall into 32 different banks,
/// and each comes round again after `prime` turns, so a lane follows one and never meets another.
class WarpMarker {
public:
    /// The address goes through a shuffle, or the compiler would work it out anew for every prime.
    __device__ explicit WarpMarker(const Segment& segment)
        : fraction_(((std::uint64_t{residueOf(laneIndex())} << 32U) + kTurn - 1) / kTurn),
          begin_(
              __shfl_sync(kAllLanes, static_cast<std::uint32_t>(__cvta_generic_to_shared(sharedWords)), 0)),
          end_(begin_ + segment.rows * kRowBytes) {}

    /// The segment starts `phase` turns after a multiple of the prime.
    template <bool HasManyMarks>
    __device__ void mark(std::uint32_t prime, std::uint32_t phase) const {
        // The whole part of prime * residue / 120 is a turn, and the top of the fraction is the bank.
        const std::uint32_t ahead = __umulhi(prime, fraction_) - phase;
        const std::uint32_t turn = min(ahead, ahead + prime);
        const std::uint32_t bankOffset = 4 * (prime * fraction_ >> 27U);
        // Four bytes a turn make the address of its row, but for the bits that the bank replaces.
        std::uint32_t position = begin_ + 4 * turn;
        std::uint32_t mask = rotateLeft(1, turn);
        const auto markNext = [&] {
            const std::uint32_t address = (position & ~(kRowBytes - 1)) | bankOffset;
            asm volatile("red.shared.or.b32 [%0], %1;" ::"r"(address), "r"(mask) : "memory");
            position += 4 * prime;
            mask = rotateLeft(mask, prime);
        };
        if constexpr (HasManyMarks) {
#pragma unroll 1
            for (std::uint32_t sure = begin_ + 32 * prime; sure <= end_; sure += 32 * prime) {
#pragma unroll
                for (int i = 0; i < 8; ++i) markNext();
                asm("" : "+r"(position));  // or the compiler keeps eight positions
            }
        }
#pragma unroll 1
        while (position < end_) markNext();
    }

private:
    std::uint32_t fraction_;  ///< the lane's residue over 120, in units of 2^-32
    std::uint32_t begin_;     ///< addresses in shared memory
    std::uint32_t end_;
};

__device__ inline void markWarpPrimes(const Segments& all, const Segment& segment) {
    const WarpMarker marker(segment);
    for (std::uint32_t start = kPatternPrimes + warpIndex(); start < all.warpPrimesEnd; start += kThreads) {
        // Each lane prepares one of the warp's next 32 primes.
        const std::uint32_t index = start + laneIndex() * kWarps;
        const std::uint32_t prime = all.primes[min(index, all.warpPrimesEnd - 1)];
        const std::uint32_t prepared = prime << 16U | remainderOf(segment.firstTurn, prime);
        const bool isNeeded = index < all.warpPrimesEnd && prime <= segment.root;
        const int needed = __popc(__ballot_sync(kAllLanes, isNeeded));
        const int busy = __popc(__ballot_sync(kAllLanes, isNeeded && 8 * prime <= segment.rows * kLanes));
#pragma unroll 1
        for (int lane = 0; lane < busy; ++lane) {
            const std::uint32_t next = __shfl_sync(kAllLanes, prepared, lane);
            marker.mark<true>(next >> 16U, next & 0xFFFFU);
        }
#pragma unroll 1
        for (int lane = busy; lane < needed; ++lane) {
            const std::uint32_t next = __shfl_sync(kAllLanes, prepared, lane);
            marker.mark<false>(next >> 16U, next & 0xFFFFU);
        }
    }
}

/// These have too few multiples in a segment to keep a warp busy.
__device__ inline void markThreadPrimes(const Segments& all, const Segment& segment) {
    const auto primeAt = [&](std::uint32_t index) {
        return index < all.threadPrimesEnd ? __ldg(all.primes + index) : kNoPrime;
    };
    // The last warps get the smallest, since they had the least to do before.
    std::uint32_t index = all.warpPrimesEnd + (kThreads - 1 - threadIdx.x);
    const std::uint32_t root = min(segment.root, kNoPrime - 1);
    for (std::uint32_t prime = primeAt(index); prime <= root;) {
        Multiples<std::int32_t> multiples(segment.firstTurn, prime);
        index += kThreads;
        prime = primeAt(index);
        for (; multiples.offset() <= static_cast<std::int32_t>(segment.last); multiples.advance()) {
            const std::uint32_t bit = bitOf(multiples.offset());
            atomicOr(&sharedWords[wordOf(bit)], maskOf(bit));
        }
    }
}

/// A sieving prime that lies in the segment has marked itself. Undoing that is cheaper than avoiding it.
__device__ inline void unmarkSievingPrimes(const Segments& all, const Segment& segment) {
    for (std::uint32_t index = threadIdx.x; index < all.primesEnd; index += kThreads) {
        const std::uint32_t prime = all.primes[index];
        if (prime > segment.base() + segment.last) break;
        if (prime < segment.base() + segment.first) continue;
        const std::uint32_t bit = bitOf(static_cast<std::uint32_t>(prime - segment.base()));
        atomicAnd(&sharedWords[wordOf(bit)], ~maskOf(bit));
    }
}

/// Afterwards the clear bits are the segment's primes, and all threads see them.
__device__ inline void sieveSegment(const Segments& all, const Segment& segment) {
    layPatterns(all, segment, std::make_integer_sequence<std::uint32_t, kPatternPrimes>());
    if (all.farMarks != nullptr) addFarMarks(all, segment);
    __syncthreads();
    if (warpIndex() == kWarps - 1) markOutside(segment);
    markWarpPrimes(all, segment);
    markThreadPrimes(all, segment);
    __syncthreads();
    if (segment.base() <= all.root) {
        unmarkSievingPrimes(all, segment);
        __syncthreads();
    }
}

}  // namespace weft::sieve
