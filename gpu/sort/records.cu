#include "gpu/runtime/kernel.cuh"
#include "gpu/sort/records.hpp"

namespace weft::sort {
namespace {

template <class Record>
__global__ void generateKernel(std::uint64_t count, const Recipe recipe, Record* records) {
    if (const std::uint64_t index = gpu::itemIndex(); index < count)
        records[index] = recipe.record<Record>(index);
}

__device__ void addFromWarp(std::uint64_t& total, unsigned long long value) {
    for (int distance = 1; distance < warpSize; distance *= 2) value += __shfl_xor_sync(~0U, value, distance);
    if (threadIdx.x % warpSize == 0) atomicAdd(reinterpret_cast<unsigned long long*>(&total), value);
}

template <class Record>
__global__ void auditKernel(const Record* records, std::uint64_t count, Audit* total) {
    Audit own;
    for (std::uint64_t index = gpu::itemIndex(); index < count; index += gridDim.x * blockDim.x)
        own.add(records, index);
    addFromWarp(total->checksum, own.checksum);
    addFromWarp(total->descents, own.descents);
}

__global__ void splitKernel(std::uint64_t count, const Wide* records, std::uint64_t* halves) {
    const std::uint64_t index = gpu::itemIndex();
    if (index >= count) return;
    const Wide record = records[index];
    halves[index] = record.key;
    halves[count + index] = record.index;
}

__global__ void joinKernel(std::uint64_t count, const std::uint64_t* halves, Wide* records) {
    if (const std::uint64_t index = gpu::itemIndex(); index < count)
        records[index] = {halves[count + index], halves[index]};
}

}  // namespace

template <class Record>
void generateOnDevice(gpu::Stream& stream, const Recipe& recipe, Record* records) {
    stream.launchOver("generateKeys", generateKernel<Record>, {recipe.count}, recipe, records);
}

template <class Record>
Audit auditOnDevice(gpu::Stream& stream, const Record* records, std::uint64_t count,
                    gpu::DeviceBuffer<Audit>& total) {
    total.clear(stream);
    stream.launch("auditRecords", auditKernel<Record>,
                  {8 * stream.limits().multiprocessors, gpu::Stream::kThreadsPerBlock}, records, count,
                  total.data());
    Audit audit;
    total.download(stream, {&audit, 1});
    stream.synchronize();
    return audit;
}

void splitRecords(gpu::Stream& stream, const Wide* records, std::uint64_t* halves, std::uint64_t count) {
    stream.launchOver("splitRecords", splitKernel, {count}, records, halves);
}

void joinRecords(gpu::Stream& stream, const std::uint64_t* halves, Wide* records, std::uint64_t count) {
    stream.launchOver("joinRecords", joinKernel, {count}, halves, records);
}

template void generateOnDevice(gpu::Stream&, const Recipe&, std::uint32_t*);
template void generateOnDevice(gpu::Stream&, const Recipe&, std::uint64_t*);
template void generateOnDevice(gpu::Stream&, const Recipe&, Wide*);
template Audit auditOnDevice(gpu::Stream&, const std::uint32_t*, std::uint64_t, gpu::DeviceBuffer<Audit>&);
template Audit auditOnDevice(gpu::Stream&, const std::uint64_t*, std::uint64_t, gpu::DeviceBuffer<Audit>&);
template Audit auditOnDevice(gpu::Stream&, const Wide*, std::uint64_t, gpu::DeviceBuffer<Audit>&);

}  // namespace weft::sort
