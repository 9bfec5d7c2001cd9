#pragma once

#include "core/sort/backend.hpp"
#include "gpu/sort/partition_sort.hpp"

namespace weft::sort {

/// Room on the device for some records, and for sorting them by any algorithm without allocating more.
template <class Record>
class DeviceSorter {
public:
    /// See Backend::sort and PartitionSort.
    DeviceSorter(gpu::Stream& stream, std::uint32_t count, bool indexed, std::uint64_t sharedBytes);

    [[nodiscard]] gpu::DeviceBuffer<Record>& input() { return records_; }
    /// Spoils the input. Returns where the result is once the stream has finished.
    const Record* sort(Algorithm algorithm);

private:
    /// As in CUB, these only set `bytes` if `scratch` is null.
    const Record* radixSort(void* scratch, std::size_t& bytes, Record* spare);
    void mergeSort(void* scratch, std::size_t& bytes);
    [[nodiscard]] std::size_t spareRecords();

    gpu::Stream& stream_;
    std::uint32_t count_;
    bool indexed_;
    gpu::DeviceBuffer<Record> records_;
    gpu::DeviceBuffer<Record> spare_;  ///< as many again, and then CUB's scratch
    PartitionSort<Record> partition_;
};

}  // namespace weft::sort
