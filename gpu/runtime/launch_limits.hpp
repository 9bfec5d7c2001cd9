#pragma once

#include <cstdint>
#include <string>

namespace weft::gpu {

struct LaunchShape {
    std::uint64_t blocks = 0;
    std::uint64_t threads = 0;      ///< in a block
    std::uint64_t sharedBytes = 0;  ///< dynamic, for a block
    /// The kernel may start before the last one ends, on devices that can. It must call awaitEarlierKernels
    /// before it touches anything that they write.
    bool startsEarly = false;
    bool together = false;  ///< its blocks wait for each other, so all must be resident at once
};

struct DeviceLimits {
    std::uint64_t blocks = 0;
    std::uint64_t threads = 0;
    std::uint64_t sharedBytes = 0;  ///< the most that a block may opt in to
    std::uint32_t multiprocessors = 0;
    bool cooperativeLaunch = false;
};

struct KernelLimits {
    std::uint64_t threads = 0;  ///< set by its registers or launch bounds
    std::uint64_t registers = 0;
    std::uint64_t staticSharedBytes = 0;
};

/// Empty if the launch can work. CUDA itself answers all of these with the same "invalid argument".
std::string brokenLimit(const LaunchShape& shape, const DeviceLimits& device, const KernelLimits& kernel);

}  // namespace weft::gpu
