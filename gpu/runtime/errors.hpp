#pragma once

#include <cuda_runtime_api.h>

#include <string>
#include <string_view>

namespace weft::gpu {

/// Whether CUDA stays broken for the rest of the process after this error.
bool endsProcess(cudaError_t error);

/// "an illegal memory access was encountered (cudaErrorIllegalAddress, 700)"
std::string describe(cudaError_t error);

/// Throws RunFailure, or DeviceLost if the process cannot go on. `doing` completes "CUDA failed while ...".
void check(cudaError_t error, std::string_view doing);

}  // namespace weft::gpu
