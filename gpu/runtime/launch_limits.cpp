#include "gpu/runtime/launch_limits.hpp"

#include <fmt/format.h>

namespace weft::gpu {

std::string brokenLimit(const LaunchShape& shape, const DeviceLimits& device, const KernelLimits& kernel) {
    if (shape.threads == 0) return "a block has no threads";
    if (shape.threads > device.threads) {
        return fmt::format("{} threads a block exceed the device's limit of {}", shape.threads,
                           device.threads);
    }
    if (shape.threads > kernel.threads) {
        return fmt::format(
            "{} threads a block exceed this kernel's limit of {} (it has {} registers a thread)",
            shape.threads, kernel.threads, kernel.registers);
    }
    if (shape.blocks > device.blocks) {
        return fmt::format("{} blocks exceed the device's grid limit of {}", shape.blocks, device.blocks);
    }
    if (shape.sharedBytes > device.sharedBytes ||
        shape.sharedBytes + kernel.staticSharedBytes > device.sharedBytes) {
        return fmt::format(
            "{} dynamic and {} static bytes of shared memory exceed the device's limit of {} a block",
            shape.sharedBytes, kernel.staticSharedBytes, device.sharedBytes);
    }
    return {};
}

}  // namespace weft::gpu
