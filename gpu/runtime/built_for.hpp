#pragma once

#include <cuda_runtime_api.h>

#include <vector>

namespace weft::gpu {

/// The compute capabilities that this build has code for, as 10 x major + minor.
std::vector<int> builtArchitectures();

/// Whether the driver can load this build's code on the current device, perhaps by compiling its PTX.
cudaError_t tryLoadingCode();

}  // namespace weft::gpu
