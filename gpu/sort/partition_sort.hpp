#pragma once

#include "gpu/runtime/buffer.hpp"
#include "gpu/runtime/event.hpp"
#include "gpu/sort/level.hpp"

namespace weft::sort {

/// Kernels count in 32 bits, and may add a stretch to an index.
inline constexpr std::uint64_t kMostRecords = (std::uint64_t{1} << 32) - (std::uint64_t{1} << 20);

/// How long the spare array is best, which leaves room for a guess.
constexpr std::uint64_t bestSpareFor(std::uint64_t count) {
    return count + count / 8 <= kMostRecords ? count + count / 8 : count;
}

/// Weft's own GPU sorts. The host starts each level from the tally of the last, so nothing recurses.
template <class Record>
class PartitionSort {
public:
    /// For exactly `count` records, with at most `sharedBytes` of shared memory for a block.
    PartitionSort(gpu::Stream& stream, std::uint32_t count, std::uint64_t sharedBytes);

    /// The result is in `records` once the stream has finished. `spare` is at least as long.
    void sort(Record* records, std::span<Record> spare, bool comparesOnly);

private:
    void sortOneLeaf();
    Tally partAll(std::size_t room);
    Tally part(const Tally& work);
    Tally awaitReport();
    void finishListed();

    gpu::Stream& stream_;
    Level<Record> level_;
    std::size_t tiles_;
    gpu::DeviceBuffer<Segment> segments_;
    gpu::DeviceBuffer<Plan<Record>> plans_;
    gpu::DeviceBuffer<std::uint32_t> owners_;
    gpu::DeviceBuffer<std::uint32_t> counters_;
    gpu::DeviceBuffer<std::uint32_t> classifiers_;
    gpu::DeviceBuffer<Leaf> leaves_;
    gpu::DeviceBuffer<Run<Record>> runs_;
    std::uint32_t listedLeaves_ = 0;
    std::uint32_t listedRuns_ = 0;
    gpu::DeviceBuffer<Tally> tally_;
    gpu::PinnedBuffer<Tally> report_;
    gpu::Event reported_;
};

}  // namespace weft::sort
