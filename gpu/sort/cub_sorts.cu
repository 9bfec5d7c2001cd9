#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

#include "core/sort/record.hpp"
#include "gpu/sort/cub_sorts.hpp"

// Counts are passed in 64 bits, for which CUB picks its faster tuning on long arrays.

namespace weft::sort {
namespace {

struct Less {
    template <class Record>
    __device__ bool operator()(const Record& a, const Record& b) const {
        return a < b;
    }
};

}  // namespace

template <class Key>
cudaError_t cubRadixSort(void* scratch, std::size_t& scratchBytes, PingPong<Key>& keys, std::uint32_t count,
                         int firstBit, cudaStream_t stream) {
    cub::DoubleBuffer<Key> both(keys.current, keys.spare);
    const cudaError_t error = cub::DeviceRadixSort::SortKeys(scratch, scratchBytes, both, std::int64_t{count},
                                                             firstBit, 8 * sizeof(Key), stream);
    keys = {both.Current(), both.Alternate()};
    return error;
}

cudaError_t cubRadixSortPairs(void* scratch, std::size_t& scratchBytes, PingPong<std::uint64_t>& keys,
                              PingPong<std::uint64_t>& values, std::uint32_t count, cudaStream_t stream) {
    cub::DoubleBuffer<std::uint64_t> bothKeys(keys.current, keys.spare);
    cub::DoubleBuffer<std::uint64_t> bothValues(values.current, values.spare);
    const cudaError_t error = cub::DeviceRadixSort::SortPairs(scratch, scratchBytes, bothKeys, bothValues,
                                                              std::int64_t{count}, 0, 64, stream);
    keys = {bothKeys.Current(), bothKeys.Alternate()};
    values = {bothValues.Current(), bothValues.Alternate()};
    return error;
}

template <class Record>
cudaError_t cubMergeSort(void* scratch, std::size_t& scratchBytes, Record* records, std::uint32_t count,
                         cudaStream_t stream) {
    return cub::DeviceMergeSort::SortKeys(scratch, scratchBytes, records, std::int64_t{count}, Less{},
                                          stream);
}

template cudaError_t cubRadixSort(void*, std::size_t&, PingPong<std::uint32_t>&, std::uint32_t, int,
                                  cudaStream_t);
template cudaError_t cubRadixSort(void*, std::size_t&, PingPong<std::uint64_t>&, std::uint32_t, int,
                                  cudaStream_t);
template cudaError_t cubMergeSort(void*, std::size_t&, std::uint32_t*, std::uint32_t, cudaStream_t);
template cudaError_t cubMergeSort(void*, std::size_t&, std::uint64_t*, std::uint32_t, cudaStream_t);
template cudaError_t cubMergeSort(void*, std::size_t&, Wide*, std::uint32_t, cudaStream_t);

}  // namespace weft::sort
