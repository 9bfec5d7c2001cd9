#pragma once

#include <cstdint>

#include "core/experiment/device.hpp"

namespace weft {

/// The processor's name, the threads that this process may use, its vector instructions and the memory.
DeviceInfo cpuInfo();

/// All that is installed, or 0 if the system does not tell.
std::uint64_t memoryBytes();

}  // namespace weft
