#pragma once

// How a warp reads the primes out of a sieved segment.

#include "gpu/sieve/sieve_segment.cuh"

namespace weft::sieve {

template <class Value, class Combine>
__device__ Value acrossWarp(Value value, Combine combine) {
    for (std::uint32_t by = kLanes / 2; by > 0; by /= 2) {
        value = combine(value, __shfl_xor_sync(kAllLanes, value, by));
    }
    return value;
}

template <class Value>
__device__ Value warpSum(Value value) {
    return acrossWarp(value, [](Value a, Value b) { return a + b; });
}

template <class Value>
__device__ Value warpMax(Value value) {
    return acrossWarp(value, [](Value a, Value b) { return max(a, b); });
}

/// The sum over this lane and all lower ones.
__device__ inline std::uint32_t warpRunningSum(std::uint32_t value) {
    for (std::uint32_t by = 1; by < kLanes; by *= 2) {
        const std::uint32_t lower = __shfl_up_sync(kAllLanes, value, by);
        if (laneIndex() >= by) value += lower;
    }
    return value;
}

/// The primes that have this lane's residue: a bit for each turn of the row.
__device__ inline std::uint32_t primesOfResidue(std::uint32_t row) {
    return ~sharedWords[row * kLanes + laneIndex()];
}

/// The primes in this warp's rows.
__device__ inline std::uint32_t countOfWarp(const Segment& segment) {
    std::uint32_t count = 0;
    for (std::uint32_t row = segment.rowsBegin; row < segment.rowsEnd; ++row)
        count += __popc(primesOfResidue(row));
    return warpSum(count);
}

/// The primes of one turn. A warp holds a row of them, in rising order.
struct Turn {
    std::uint32_t start;  ///< offset
    std::uint32_t bits;

    /// Transposes the row's 32 x 32 bits.
    __device__ explicit Turn(std::uint32_t row)
        : start((row * kLanes + laneIndex()) * kTurn), bits(primesOfResidue(row)) {
#pragma unroll
        for (std::uint32_t by = kLanes / 2; by > 0; by /= 2) {
            const std::uint32_t lowerHalves = ~0U / ((1U << by) + 1);
            const bool isUpper = (laneIndex() & by) != 0;
            const std::uint32_t kept = isUpper ? ~lowerHalves : lowerHalves;
            const std::uint32_t given =
                rotateLeft(__shfl_xor_sync(kAllLanes, bits, by), isUpper ? 32 - by : by);
            bits = (bits & kept) | (given & ~kept);
        }
    }

    /// Offsets, which mean nothing in an empty turn.
    [[nodiscard]] __device__ std::uint32_t first() const {
        return start + residueOf(__ffs(bits) - 1);
    }
    [[nodiscard]] __device__ std::uint32_t last() const {
        return start + residueOf(31 - __clz(bits));
    }

    __device__ void dropFirst() {
        bits &= bits - 1;
    }

    /// Pairs within the turn. They are 11 and 13, 17 and 19, or 29 and 31 modulo 30.
    [[nodiscard]] __device__ std::uint32_t twins() const {
        return __popc(bits & bits >> 1U & 0x9494'9494U);
    }
};

/// The sum of the offsets of a row's primes that have this lane's residue.
__device__ inline std::uint32_t offsetSumOfResidue(std::uint32_t row) {
    const std::uint32_t bits = primesOfResidue(row);
    const std::uint32_t turns = __popc(bits & 0xAAAA'AAAAU) + 2 * __popc(bits & 0xCCCC'CCCCU) +
                                4 * __popc(bits & 0xF0F0'F0F0U) + 8 * __popc(bits & 0xFF00'FF00U) +
                                16 * __popc(bits & 0xFFFF'0000U);
    return turns * kTurn + __popc(bits) * (row * kRowLength + residueOf(laneIndex()));
}

/// Follows a warp through its rows, and tells each turn the prime before it. 0 stands for none.
class Predecessors {
public:
    /// A row is longer than any gap, so one row back is far enough.
    __device__ explicit Predecessors(std::uint32_t firstRow) {
        if (firstRow > 0) before(Turn(firstRow - 1));
    }

    __device__ std::uint32_t before(const Turn& turn) {
        const std::uint32_t filled = __ballot_sync(kAllLanes, turn.bits != 0);
        const std::uint32_t lower = filled & ((1U << laneIndex()) - 1);
        const std::uint32_t nearest = __shfl_sync(kAllLanes, turn.last(), 31 - __clz(lower));
        const std::uint32_t predecessor = lower != 0 ? nearest : latest_;
        if (filled != 0) latest_ = __shfl_sync(kAllLanes, turn.last(), 31 - __clz(filled));
        return predecessor;
    }

    [[nodiscard]] __device__ std::uint32_t latest() const { return latest_; }

private:
    std::uint32_t latest_ = 0;
};

}  // namespace weft::sieve
