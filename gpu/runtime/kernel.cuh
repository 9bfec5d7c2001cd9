#pragma once

// The device side of Stream's launches.

#include <cstdint>

namespace weft::gpu {

/// May be past the count in the last block.
__device__ inline std::uint64_t itemIndex() {
    return std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

/// Lets a following kernel that starts early take multiprocessors as this one leaves them.
__device__ inline void admitLaterKernels() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/// See LaunchShape::startsEarly.
__device__ inline void awaitEarlierKernels() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/// Counts this block in, and waits until the count reaches `target`, modulo 2^32. One thread calls it between
/// two
/// __syncthreads, and then all see what other blocks wrote before they arrived. See LaunchShape::together.
__device__ inline void arriveAndWait(std::uint32_t& arrivals, std::uint32_t target) {
    std::uint32_t seen = 0;
#if __CUDA_ARCH__ >= 700
    asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(__cvta_generic_to_global(&arrivals))
                 : "memory");
    do {
        asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(&arrivals) : "memory");
    } while (static_cast<std::int32_t>(seen - target) < 0);
#else
    __threadfence();
    atomicAdd(&arrivals, 1);
    do {
        seen = *static_cast<volatile std::uint32_t*>(&arrivals);
    } while (static_cast<std::int32_t>(seen - target) < 0);
    __threadfence();
#endif
}

}  // namespace weft::gpu
