#include "gpu/runtime/kernel.cuh"
#include "tests/gpu/test_kernels.hpp"

namespace weft::gpu {
namespace {

__global__ void countItem(std::uint64_t count, std::uint64_t from, unsigned long long* sum) {
    if (itemIndex() < count && itemIndex() >= from) atomicAdd(sum, 1);
}

__global__ void __launch_bounds__(128) doNothing() {}

__global__ void writeOne(int* address) {
    *address = 1;
}

}  // namespace

void countItems(Stream& stream, std::uint64_t count, std::uint64_t from, unsigned long long* sum) {
    stream.launchOver("countItems", countItem, {count}, from, sum);
}

void idle(Stream& stream, const LaunchShape& shape) {
    stream.launch("idle", doNothing, shape);
}

void writeToNull(Stream& stream) {
    stream.launch("writeToNull", writeOne, {1, 1}, nullptr);
}

}  // namespace weft::gpu
