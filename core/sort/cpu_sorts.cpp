// `merge` sorts blocks and merges them. The others part the records once between 127 pivots, and then sort
// each bucket on a core of its own: `radix` by its bytes, `auto` and `quick` by Highway's vectorised
// quicksort.

#include "core/sort/cpu_sorts.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "core/sort/merge_runs.hpp"
#include "core/sort/parallel.hpp"

namespace weft::sort {
namespace {

constexpr std::size_t kWays = 128;
/// Each odd bucket holds the records equal to a pivot, which need no sorting.
constexpr std::size_t kBuckets = 2 * kWays;
constexpr std::size_t kSamplesPerWay = 16;

using Counts = std::array<std::size_t, kBuckets>;

template <class Record>
class Pivots {
public:
    explicit Pivots(std::span<const Record> records) {
        const std::uint64_t seed = std::random_device()();
        std::vector<Record> sample(kWays * kSamplesPerWay);
        for (std::size_t index = 0; index < sample.size(); ++index)
            sample[index] = records[mix(seed + index) % records.size()];
        sortByVqsort(std::span(sample));
        for (std::size_t way = 0; way < kWays; ++way) sorted_[way] = sample[(way + 1) * kSamplesPerWay - 1];
    }

    [[nodiscard]] std::uint8_t bucketOf(const Record& record) const {
        std::size_t below = 0;
#pragma GCC unroll 8
        for (std::size_t step = kWays / 2; step > 0; step /= 2)
            below += step * (sorted_[below + step - 1] < record);
        return 2 * below + (below + 1 < kWays && sorted_[below] == record);
    }

private:
    std::array<Record, kWays> sorted_;  // the last only pads
};

/// Stable. Returns where each bucket ends in `to`.
template <class Record>
Counts partition(std::span<const Record> records, Record* to, const Progress& progress) {
    const Pivots<Record> pivots(records);
    const auto buckets = std::make_unique_for_overwrite<std::uint8_t[]>(records.size());
    std::vector<Counts> cursors(blocksIn(records.size()));
    const auto count = [&](std::size_t begin, std::size_t end) {
        std::transform(records.data() + begin, records.data() + end, &buckets[begin],
                       [&](const Record& record) { return pivots.bucketOf(record); });
        for (std::size_t index = begin; index < end; ++index) ++cursors[begin / kBlock][buckets[index]];
    };
    forEachBlock(records.size(), count, partOf(progress, 0, 0.5));

    std::size_t place = 0;
    for (std::size_t bucket = 0; bucket < kBuckets; ++bucket) {
        for (Counts& ofBlock : cursors) place += std::exchange(ofBlock[bucket], place);
    }
    const auto move = [&](std::size_t begin, std::size_t end) {
        Counts& own = cursors[begin / kBlock];
        for (std::size_t index = begin; index < end; ++index) to[own[buckets[index]]++] = records[index];
    };
    forEachBlock(records.size(), move, partOf(progress, 0.5, 1));
    return cursors.back();
}

/// By the bytes of the lead from `firstBit` up, least significant first. Returns which array has the result.
template <class Record>
Record* radixSort(Record* records, Record* spare, std::size_t count, std::size_t firstBit) {
    for (std::size_t bit = firstBit; bit < 8 * sizeof(Lead<Record>) && count > 1; bit += 8) {
        const auto digitOf = [&](std::size_t index) { return leadOf(records[index]) >> bit & 0xff; };
        std::array<std::size_t, 256> cursors{};
        for (std::size_t index = 0; index < count; ++index) ++cursors[digitOf(index)];
        if (cursors[digitOf(0)] == count) continue;
        std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), std::size_t{0});
        for (std::size_t index = 0; index < count; ++index) spare[cursors[digitOf(index)]++] = records[index];
        std::swap(records, spare);
    }
    return records;
}

template <class Record>
void sortByBuckets(std::span<Record> records, bool indexed, Algorithm algorithm, const Progress& progress) {
    const auto spare = std::make_unique_for_overwrite<Record[]>(records.size());
    const auto sortPart = [&](Record* from, Record* other, std::size_t count) {
        if (algorithm == Algorithm::Radix)
            return radixSort(from, other, count, indexed && sizeof(Record) == 8 ? 32 : 0);
        sortByVqsort(std::span(from, count));
        return from;
    };
    if (records.size() <= kBlock) {
        if (sortPart(records.data(), spare.get(), records.size()) != records.data())
            std::copy_n(spare.get(), records.size(), records.data());
        return;
    }
    constexpr double kPartitionShare = 0.4;
    const Counts ends = partition<Record>(records, spare.get(), partOf(progress, 0, kPartitionShare));
    const auto sortBucket = [&](std::size_t bucket) {
        const std::size_t begin = bucket == 0 ? 0 : ends[bucket - 1];
        const std::size_t count = ends[bucket] - begin;
        Record* to = records.data() + begin;
        Record* sorted = spare.get() + begin;
        if (bucket % 2 == 0) sorted = sortPart(sorted, to, count);
        if (sorted != to) std::copy_n(sorted, count, to);
    };
    forEachTask(kBuckets, sortBucket, partOf(progress, kPartitionShare, 1));
}

template <class Record>
void sortByMerging(std::span<Record> records, const Progress& progress) {
    const auto sortBlock = [&](std::size_t begin, std::size_t end) {
        std::stable_sort(records.data() + begin, records.data() + end);
    };
    forEachBlock(records.size(), sortBlock, partOf(progress, 0, 0.6));
    mergeRuns(records, kBlock, partOf(progress, 0.6, 1));
}

}  // namespace

void sortOnCpu(Records records, bool indexed, Algorithm algorithm, const Progress& progress) {
    const auto sortAll = [&](auto all) {
        algorithm == Algorithm::Merge ? sortByMerging(all, progress)
                                      : sortByBuckets(all, indexed, algorithm, progress);
    };
    std::visit(sortAll, records);
}

void sortByVqsort(Records records) {
    const auto sortAll = []<class Record>(std::span<Record> all) {
        using Key = std::conditional_t<std::is_same_v<Record, Wide>, hwy::uint128_t, Record>;
        if (all.size() > 1)
            hwy::Sorter()(reinterpret_cast<Key*>(all.data()), all.size(), hwy::SortAscending());
    };
    std::visit(sortAll, records);
}

void sortByStandardLibrary(Records records) {
    std::visit([](auto all) { std::sort(all.begin(), all.end()); }, records);
}

}  // namespace weft::sort
