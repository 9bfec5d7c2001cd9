#pragma once

#include "core/experiment/device.hpp"

namespace weft {

/// The processor's name, the threads that this process may use, its vector instructions and the memory.
DeviceInfo cpuInfo();

}  // namespace weft
