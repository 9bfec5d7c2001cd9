// Primes that seldom hit a segment mark many segments at once, in global memory.

#include "gpu/runtime/kernel.cuh"
#include "gpu/sieve/kernels.hpp"

namespace weft::sieve {
namespace {

/// Enough loads in flight to hide their latency.
constexpr std::uint32_t kPrimesPerThread = 4;

/// Multiplying by an odd number's inverse modulo 2^32 sends its multiples, and nothing else, to the bottom.
template <std::uint32_t Prime>
__device__ bool isMultiple(std::uint32_t number) {
    constexpr std::uint32_t kInverse = [] {
        std::uint32_t inverse = Prime;
        while (inverse * Prime != 1) inverse *= 2 - inverse * Prime;
        return inverse;
    }();
    return number * kInverse <= UINT32_MAX / Prime;
}

/// Atomics are the limit here, so it pays to find the 4 in 10 multiples that these patterns mark anyway.
template <std::uint32_t... Primes>
struct SmallFactors {
    static constexpr std::uint32_t kProduct = (Primes * ...);
    __device__ static bool divide(std::uint32_t number) { return (isMultiple<Primes>(number) | ...); }
};
using Skipped = SmallFactors<7, 11, 13, 17, 19, 23, 29>;
static_assert(kLongestFarWindow + Skipped::kProduct <= UINT32_MAX);

/// A window as the kernel wants it.
struct Target {
    std::uint64_t firstTurn;
    std::uint32_t lastOffset;
    std::uint32_t startResidue;  ///< modulo Skipped::kProduct
    std::uint32_t* marks;
};

__device__ void markMultiples(std::uint32_t prime, const Target& target) {
    Multiples<std::int64_t> multiples(target.firstTurn, prime);
    for (; multiples.offset() <= target.lastOffset; multiples.advance()) {
        const auto offset = static_cast<std::uint32_t>(multiples.offset());
        if (Skipped::divide(target.startResidue + offset)) continue;
        const std::uint32_t bit = offset / kTurn * kLanes + bitOf(offset % kTurn);
        atomicOr(&target.marks[wordOf(bit)], maskOf(bit));
    }
}

__global__ void markKernel(std::uint64_t threads, const std::uint32_t* primes, std::uint32_t count,
                           std::uint32_t root, Target target) {
    if (gpu::itemIndex() >= threads) return;
    std::uint32_t own[kPrimesPerThread];
#pragma unroll
    for (std::uint32_t i = 0; i < kPrimesPerThread; ++i) {
        const std::uint32_t index = gpu::itemIndex() + i * threads;
        // Read as a stream, so that the primes do not push the marks out of the cache.
        own[i] = index < count ? __ldcs(primes + index) : 0;
    }
#pragma unroll
    for (const std::uint32_t prime : own) {
        if (prime != 0 && prime <= root) markMultiples(prime, target);
    }
}

}  // namespace

void markFarMultiples(gpu::Stream& stream, const std::uint32_t* primes, std::uint32_t count,
                      std::uint32_t root, const FarWindow& window) {
    const std::uint64_t threads = (count + kPrimesPerThread - 1) / kPrimesPerThread;
    const Target target{window.range.first / kTurn, static_cast<std::uint32_t>(window.range.span()),
                        static_cast<std::uint32_t>(window.range.first % Skipped::kProduct), window.marks};
    stream.launchOver("markFarMultiples", markKernel, {threads}, primes, count, root, target);
}

}  // namespace weft::sieve
