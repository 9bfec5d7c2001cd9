// For records that need no sorting: those in order, those in reverse order, and runs of equal ones.

#include "gpu/sort/block.cuh"

namespace weft::sort {
namespace {

template <class Record>
__global__ void __launch_bounds__(kMostThreads) confirmKernel(const Level<Record> level) {
    joinLevel();
    volatile Order& order = level.tally->order;
    const Order expected = order;
    if (expected == Order::Mixed) return;
    const std::uint32_t begin = blockIdx.x * level.stretch;
    const std::uint32_t pairs = min(level.stretch, level.count - 1 - begin);
    const Record* lesser = level.from + begin + (expected == Order::Ascending ? 0 : 1);
    const Record* greater = level.from + begin + (expected == Order::Ascending ? 1 : 0);
    bool broken = false;
#pragma unroll 8
    for (std::uint32_t index = threadIdx.x; index < pairs; index += blockDim.x) {
        const Record first = lesser[index];
        const Record second = greater[index];
        broken |= second < first;
    }
    if (broken) order = Order::Mixed;
}

template <class Record>
__global__ void __launch_bounds__(kMostThreads) runKernel(const Level<Record> level) {
    joinLevel();
    const Run<Record> run = level.runs[blockIdx.x];
    // Rows start on cache lines, so that no line is written in two halves.
    const std::uint32_t end = run.span.begin + run.span.count;
    for (std::uint32_t index = run.span.begin / kWarp * kWarp + threadIdx.x; index < end;
         index += blockDim.x) {
        if (index >= run.span.begin) level.result[index] = run.value;
    }
}

template <class Record>
__global__ void __launch_bounds__(kMostThreads) reverseKernel(const Level<Record> level) {
    joinLevel();
    const std::uint32_t begin = blockIdx.x * (level.stretch / 2);
    const std::uint32_t end = min(begin + level.stretch / 2, level.count / 2);
    for (std::uint32_t index = begin + threadIdx.x; index < end; index += blockDim.x) {
        const Record front = level.result[index];
        const Record back = level.result[level.count - 1 - index];
        level.result[index] = back;
        level.result[level.count - 1 - index] = front;
    }
}

}  // namespace

template <class Record>
void confirmOrder(gpu::Stream& stream, const Level<Record>& level, std::uint32_t stretches) {
    stream.launch("confirmOrder", confirmKernel<Record>, level.shape(stretches), level);
}

template <class Record>
void writeRuns(gpu::Stream& stream, const Level<Record>& level, std::uint32_t runs) {
    stream.launch("writeRuns", runKernel<Record>, level.shape(runs), level);
}

template <class Record>
void reverseResult(gpu::Stream& stream, const Level<Record>& level, std::uint32_t stretches) {
    stream.launch("reverseResult", reverseKernel<Record>, level.shape(stretches), level);
}

WEFT_INSTANTIATE_STEP(confirmOrder);
WEFT_INSTANTIATE_STEP(writeRuns);
WEFT_INSTANTIATE_STEP(reverseResult);

}  // namespace weft::sort
