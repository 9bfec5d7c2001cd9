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

}  // namespace weft::gpu
