// Primes that seldom hit a segment mark many segments at once, in global memory.

#include "gpu/runtime/kernel.cuh"
#include "gpu/sieve/kernels.hpp"

namespace weft::sieve {
namespace {

/// Enough loads in flight to hide their latency.
constexpr std::uint32_t kPrimesPerThread = 4;
constexpr std::uint32_t kSkippedProduct = 7 * 11 * 13 * 17 * 19 * 23 * 29;

/// Atomics are the limit here, so it pays to find the 4 in 10 multiples that the patterns mark anyway.
__device__ bool hasSmallFactor(std::uint32_t number) {
    return (number % 7 == 0) | (number % 11 == 0) | (number % 13 == 0) | (number % 17 == 0) |
           (number % 19 == 0) | (number % 23 == 0) | (number % 29 == 0);
}

__device__ void markMultiples(std::uint32_t prime, const FarWindow& window) {
    Multiples<std::uint64_t> multiples(window.range.first, prime);
    const std::uint64_t skipped = multiples.factor() / kSkippedProduct * kSkippedProduct;
    for (; multiples.offset() <= window.range.last - window.range.first; multiples.advance()) {
        if (hasSmallFactor(static_cast<std::uint32_t>(multiples.factor() - skipped))) continue;
        const std::uint64_t bit = bitOf(multiples.offset());
        atomicOr(&window.marks[wordOf(bit)], maskOf(bit));
    }
}

__global__ void markKernel(std::uint64_t threads, const std::uint32_t* primes, std::uint32_t count,
                           std::uint32_t root, FarWindow window) {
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
        if (prime != 0 && prime <= root) markMultiples(prime, window);
    }
}

}  // namespace

void markFarMultiples(gpu::Stream& stream, const std::uint32_t* primes, std::uint32_t count,
                      std::uint32_t root, const FarWindow& window) {
    const std::uint64_t threads = (count + kPrimesPerThread - 1) / kPrimesPerThread;
    stream.launchOver("markFarMultiples", markKernel, {threads}, primes, count, root, window);
}

}  // namespace weft::sieve
