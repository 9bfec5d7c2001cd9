#include "gpu/sort/partition_sort.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "core/sort/audit.hpp"

namespace weft::sort {
namespace {

/// Below this, a guess saves less than it costs.
constexpr std::size_t kFewestTilesToGuess = 2048;
constexpr const char* kPurpose = "the sort's lists";

template <class Record>
Level<Record> firstLevel(const gpu::DeviceLimits& device, std::uint32_t count, std::uint64_t sharedBytes) {
    // Long stretches spread the cost of a block's start, and many keep the multiprocessors evenly busy.
    constexpr std::uint32_t kMostTilesInStretch = 2;
    constexpr std::uint32_t kStretchesPerMultiprocessor = 8;
    Level<Record> level{.count = count, .threads = kMostThreads};
    if (level.threads * kSharedBytesPerThread > sharedBytes) level.threads /= 2;
    const std::uint32_t tiles = count / level.tile() / (device.multiprocessors * kStretchesPerMultiprocessor);
    level.stretch = level.tile() * std::clamp(tiles, 1U, kMostTilesInStretch);
    // Nobody can prepare an input against samples that are drawn afresh, and the result does not depend on
    // them.
    level.seed = std::random_device()();
    return level;
}

}  // namespace

template <class Record>
PartitionSort<Record>::PartitionSort(gpu::Stream& stream, std::uint32_t count, std::uint64_t sharedBytes)
    : stream_(stream),
      level_(firstLevel<Record>(stream.limits(), count, sharedBytes)),
      tiles_(count / level_.tile() + 1),
      segments_(tiles_, kPurpose),
      plans_(tiles_, kPurpose),
      owners_(2 * tiles_, kPurpose),
      counters_(tiles_ * kBucketsPerTile, kPurpose),
      classifiers_(tiles_ * kClassifierWordsPerTile, kPurpose),
      leaves_(2 * tiles_ * kBucketsPerTile, kPurpose),
      runs_(2 * tiles_ * (kBucketsPerTile / 2 + 1), kPurpose),
      tally_(1, kPurpose),
      report_(1, kPurpose),
      reported_(stream) {
    level_.segments = segments_.data();
    level_.plans = plans_.data();
    level_.owners = owners_.data();
    level_.counters = counters_.data();
    level_.classifiers = classifiers_.data();
    level_.tally = tally_.data();
    level_.report = report_.span().data();
}

template <class Record>
void PartitionSort<Record>::sort(Record* records, std::span<Record> spare, bool comparesOnly) {
    level_.result = level_.from = records;
    level_.spare = level_.to = spare.data();
    level_.comparesOnly = comparesOnly;
    if (level_.count <= level_.tile()) return sortOneLeaf();

    Tally work = partAll(tiles_ > kFewestTilesToGuess ? spare.size() : level_.count);
    if (work.guess == Guess::Wrong) work = partAll(level_.count);
    level_.room = level_.count;
    while (work.segments > 0) {
        // One level can fill half of a list.
        if (listedLeaves_ > leaves_.size() / 2 || listedRuns_ > runs_.size() / 2) finishListed();
        std::swap(level_.from, level_.to);
        ++level_.index;
        work = part(work);
    }
    finishListed();
}

template <class Record>
Tally PartitionSort<Record>::partAll(std::size_t room) {
    level_.index = 0;
    level_.room = room;
    const std::uint32_t stretches = level_.stretchesIn(level_.count);
    Tally left = part({.segments = 1, .stretches = stretches});
    if (left.order == Order::Descending) reverseResult(stream_, level_, stretches);
    if (left.guess != Guess::Open) return left;

    settleGuess(stream_, level_, 1);
    reported_.record();
    left = awaitReport();
    finishListed();  // before a later level writes over the leaves
    return left;
}

template <class Record>
Tally PartitionSort<Record>::awaitReport() {
    reported_.await();
    listedLeaves_ += level_.report->leaves;
    listedRuns_ += level_.report->runs;
    return *level_.report;
}

template <class Record>
void PartitionSort<Record>::sortOneLeaf() {
    if (level_.count < 2) return;
    const Leaf all{{0, level_.count}, 0, false};
    leaves_.upload(stream_, {&all, 1});
    listedLeaves_ = 1;
    finishListed();
}

template <class Record>
void PartitionSort<Record>::finishListed() {
    level_.leaves = leaves_.data();
    level_.runs = runs_.data();
    sortLeaves(stream_, level_, std::exchange(listedLeaves_, 0));
    writeRuns(stream_, level_, std::exchange(listedRuns_, 0));
}

template <class Record>
Tally PartitionSort<Record>::part(const Tally& work) {
    level_.seed = mix(level_.seed);
    level_.leaves = leaves_.data() + listedLeaves_;
    level_.runs = runs_.data() + listedRuns_;
    planSegments(stream_, level_, work.segments);
    // If most of these blocks have little to do, there had better be few.
    Level<Record> reading = level_;
    if (level_.room > level_.count) reading.stretch *= 4;
    const std::uint32_t blocks = level_.index == 0 ? reading.stretchesIn(level_.count) : work.stretches;
    if (level_.index == 0 && !level_.comparesOnly) confirmOrder(stream_, reading, blocks);
    countBuckets(stream_, reading, blocks);
    assignBuckets(stream_, level_, work.segments);
    reported_.record();
    moveToBuckets(stream_, level_, work.stretches);

    return awaitReport();
}

template class PartitionSort<std::uint32_t>;
template class PartitionSort<std::uint64_t>;
template class PartitionSort<Wide>;

}  // namespace weft::sort
