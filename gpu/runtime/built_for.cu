#include "gpu/runtime/built_for.hpp"

namespace weft::gpu {
namespace {

__global__ void nothing() {}

}  // namespace

std::vector<int> builtArchitectures() {
    std::vector<int> architectures{__CUDA_ARCH_LIST__};
    for (int& architecture : architectures) architecture /= 10;
    return architectures;
}

cudaError_t tryLoadingCode() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, nothing);
}

}  // namespace weft::gpu
