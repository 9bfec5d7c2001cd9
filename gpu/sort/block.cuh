#pragma once

// What the threads of a block do together. All of them must call each function, and pass a barrier before
// they call the same one again.

#include <type_traits>

#include "gpu/runtime/kernel.cuh"
#include "gpu/sort/level.hpp"

namespace weft::sort {

inline constexpr std::uint32_t kWarp = 32;
inline constexpr std::uint32_t kAllLanes = 0xffffffff;

__device__ inline std::uint32_t lane() {
    return threadIdx.x % kWarp;
}
__device__ inline std::uint32_t warp() {
    return threadIdx.x / kWarp;
}

__device__ inline void joinLevel() {
    gpu::awaitEarlierKernels();
    gpu::admitLaterKernels();
}

/// For the kernels whose layout in shared memory is worth knowing at compile time.
template <class Record, class Launch>
void withThreads(const Level<Record>& level, const Launch& launch) {
    if (level.threads == kMostThreads) return launch(std::integral_constant<std::uint32_t, kMostThreads>{});
    launch(std::integral_constant<std::uint32_t, kMostThreads / 2>{});
}

constexpr bool fitsSharedMemory(std::size_t dynamicBytes, std::uint32_t threads) {
    constexpr std::size_t kStaticBytes = 512;
    return dynamicBytes + kStaticBytes <= threads * kSharedBytesPerThread;
}

template <class T>
__device__ T* dynamicShared() {
    extern __shared__ uint4 memory[];
    return reinterpret_cast<T*>(memory);
}

template <class Record>
__device__ constexpr Record largest() {
    if constexpr (sizeof(Record) > 8) {
        return {~std::uint64_t{0}, ~std::uint64_t{0}};
    } else {
        return ~Record{0};
    }
}

__device__ inline std::uint32_t warpInclusiveSum(std::uint32_t value) {
#pragma unroll
    for (std::uint32_t distance = 1; distance < kWarp; distance *= 2) {
        const std::uint32_t below = __shfl_up_sync(kAllLanes, value, distance);
        if (lane() >= distance) value += below;
    }
    return value;
}

struct Sums {
    std::uint32_t before;  ///< of the threads below this one
    std::uint32_t all;
};

__device__ inline Sums blockSums(std::uint32_t value) {
    __shared__ std::uint32_t ofWarps[kMostThreads / kWarp];
    const std::uint32_t inWarp = warpInclusiveSum(value);
    if (lane() == kWarp - 1) ofWarps[warp()] = inWarp;
    __syncthreads();
    const std::uint32_t own = lane() < blockDim.x / kWarp ? ofWarps[lane()] : 0;
    const std::uint32_t upTo = warpInclusiveSum(own);
    return {__shfl_sync(kAllLanes, upTo - own, warp()) + inWarp - value,
            __shfl_sync(kAllLanes, upTo, kWarp - 1)};
}

__device__ inline std::uint32_t warpLeast(std::uint32_t value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_min_sync(kAllLanes, value);
#else
    for (std::uint32_t distance = 1; distance < kWarp; distance *= 2)
        value = min(value, __shfl_xor_sync(kAllLanes, value, distance));
    return value;
#endif
}

__device__ inline std::uint64_t warpLeast(std::uint64_t value) {
    const auto ownHigh = static_cast<std::uint32_t>(value >> 32);
    const std::uint32_t high = warpLeast(ownHigh);
    return std::uint64_t{high} << 32 | warpLeast(ownHigh == high ? static_cast<std::uint32_t>(value) : ~0U);
}

template <class Word>
struct Bounds {
    Word low = ~Word{0};
    Word high = 0;

    __device__ void include(Word value) {
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
};

template <class Word>
__device__ Bounds<Word> blockBounds(const Bounds<Word>& own) {
    __shared__ Word lows[kMostThreads / kWarp];
    __shared__ Word flippedHighs[kMostThreads / kWarp];
    const Word low = warpLeast(own.low);
    const Word flippedHigh = warpLeast(~own.high);
    if (lane() == 0) {
        lows[warp()] = low;
        flippedHighs[warp()] = flippedHigh;
    }
    __syncthreads();
    const std::uint32_t other = lane() & (blockDim.x / kWarp - 1);
    return {warpLeast(lows[other]), ~warpLeast(flippedHighs[other])};
}

/// Asks for at most a tile to be brought into the L2 cache.
template <class Record>
__device__ void prefetch(const Record* tile, std::uint32_t length) {
    constexpr std::uint32_t kLineBytes = 128;
    const std::uint32_t first = threadIdx.x * (kLineBytes / sizeof(Record));
    if (first < length)
        asm volatile("prefetch.global.L2 [%0];" ::"l"(__cvta_generic_to_global(tile + first)));
}

/// A thread's records of at most a tile. Each warp reads its own part, row by row.
template <class Record>
struct Share {
    static constexpr int kOfWarp = kItems<Record> * kWarp;

    Record records[kItems<Record>];
    int leftForWarp;  ///< records of the tile from the start of this warp's part on

    [[nodiscard]] __device__ bool warpIsIdle() const { return leftForWarp <= 0; }
    [[nodiscard]] __device__ bool warpIsFull() const { return leftForWarp >= kOfWarp; }
    [[nodiscard]] __device__ static int placeOf(int item) { return item * kWarp + lane(); }
    [[nodiscard]] __device__ bool has(int item) const { return placeOf(item) < leftForWarp; }

    /// The warp in which the tile ends repeats its last record. So there is no branch for each item, which
    /// would keep their latencies from overlapping.
    __device__ void load(const Record* tile, std::uint32_t length) {
        leftForWarp = static_cast<int>(length - warp() * kOfWarp);
        const Record* part = tile + warp() * kOfWarp;
        if (warpIsFull()) {
#pragma unroll
            for (int item = 0; item < kItems<Record>; ++item) records[item] = (part + lane())[item * kWarp];
        } else if (!warpIsIdle()) {
#pragma unroll
            for (int item = 0; item < kItems<Record>; ++item)
                records[item] = part[min(placeOf(item), leftForWarp - 1)];
        } else {
#pragma unroll
            for (Record& record : records) record = {};
        }
    }
};

}  // namespace weft::sort
