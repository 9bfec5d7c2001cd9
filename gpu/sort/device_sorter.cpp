#include "gpu/sort/device_sorter.hpp"

#include <algorithm>

#include "gpu/sort/cub_sorts.hpp"
#include "gpu/sort/records.hpp"

namespace weft::sort {

template <class Record>
DeviceSorter<Record>::DeviceSorter(gpu::Stream& stream, std::uint32_t count, bool indexed,
                                   std::uint64_t sharedBytes)
    : stream_(stream),
      count_(count),
      indexed_(indexed),
      records_(count, "the keys"),
      spare_(spareRecords(), "a second copy of the keys"),
      partition_(stream, count, sharedBytes) {}

template <class Record>
std::size_t DeviceSorter<Record>::spareRecords() {
    std::size_t radixBytes = 0;
    std::size_t mergeBytes = 0;
    radixSort(nullptr, radixBytes, nullptr);
    mergeSort(nullptr, mergeBytes);
    return std::max<std::size_t>(
               {bestSpareFor(count_), count_ + radixBytes / sizeof(Record), mergeBytes / sizeof(Record)}) +
           1;
}

template <class Record>
const Record* DeviceSorter<Record>::sort(Algorithm algorithm) {
    std::size_t bytes = spare_.size() * sizeof(Record);
    if (algorithm == Algorithm::Radix) {
        bytes -= count_ * sizeof(Record);
        return radixSort(spare_.data() + count_, bytes, spare_.data());
    }
    if (algorithm == Algorithm::Merge) {
        mergeSort(spare_.data(), bytes);
    } else {
        partition_.sort(records_.data(), {spare_.data(), bestSpareFor(count_)},
                        algorithm == Algorithm::Quick);
    }
    return records_.data();
}

template <class Record>
const Record* DeviceSorter<Record>::radixSort(void* scratch, std::size_t& bytes, Record* spare) {
    constexpr const char* kDoing = "running CUB's radix sort";
    if constexpr (std::is_same_v<Record, Wide>) {
        PingPong<std::uint64_t> keys{reinterpret_cast<std::uint64_t*>(spare),
                                     reinterpret_cast<std::uint64_t*>(records_.data())};
        PingPong<std::uint64_t> indices;
        if (scratch != nullptr) {
            indices = {keys.current + count_, keys.spare + count_};
            splitRecords(stream_, records_.data(), keys.current, count_);
        }
        stream_.check(cubRadixSortPairs(scratch, bytes, keys, indices, count_, stream_.handle()), kDoing);
        auto* joined = reinterpret_cast<Wide*>(keys.spare);
        if (scratch != nullptr) joinRecords(stream_, keys.current, joined, count_);
        return joined;
    } else {
        PingPong<Record> keys{records_.data(), spare};
        stream_.check(cubRadixSort(scratch, bytes, keys, count_, indexed_ ? 32 : 0, stream_.handle()),
                      kDoing);
        return keys.current;
    }
}

template <class Record>
void DeviceSorter<Record>::mergeSort(void* scratch, std::size_t& bytes) {
    stream_.check(cubMergeSort(scratch, bytes, records_.data(), count_, stream_.handle()),
                  "running CUB's merge sort");
}

template class DeviceSorter<std::uint32_t>;
template class DeviceSorter<std::uint64_t>;
template class DeviceSorter<Wide>;

}  // namespace weft::sort
