#pragma once

#include <memory>

#include "core/experiment/device.hpp"

namespace weft::gpu {

std::unique_ptr<Gpus> makeCudaGpus();

}  // namespace weft::gpu
