// A block looks at a random sample of a segment, and chooses how to part it.

#include "core/sort/audit.hpp"
#include "gpu/sort/classifier.cuh"
#include "gpu/sort/merge_sort.cuh"

namespace weft::sort {
namespace {

/// The mean length of a leaf, in tiles, that each method aims for, and the most before a level is added.
/// Buckets between pivots vary by a fifth, and those of a coarse table by a sixteenth.
constexpr float kTableLeaf = 0.72F;
constexpr float kPivotLeaf = 0.5F;
constexpr float kLongestLeaf = 0.8F;
/// A short input gets short leaves, which keep more multiprocessors busy and leave room for skew.
constexpr float kShortestLeaf = 0.25F;
/// Up to here, a further level for a few overlong leaves would cost more than short leaves do.
constexpr std::uint32_t kTilesOfLongInput = 1500;

constexpr std::uint32_t kFewestSamples = 1024;
constexpr std::uint32_t kSamplesPerBucket = 64;
constexpr std::uint32_t kSamplesPerCoarseCell = 256;
/// Above the last level, a bucket may be this many times the mean.
constexpr float kTolerableSkew = 5;
/// Narrow buckets are nearly even inside, and show up repeated keys early.
constexpr std::uint32_t kFewestRootWays = 128;

struct Fanout {
    std::uint32_t ways;
    bool last;  ///< the buckets are meant to be leaves
};

/// Spreads the parting evenly over as few levels as will do.
__device__ Fanout fanoutFor(float tiles, float leaf, std::uint32_t mostWays, bool isRoot) {
    int levels = 1;
    for (float reach = mostWays * kLongestLeaf; reach < tiles; reach *= mostWays) ++levels;
    const float leaves = tiles / (isRoot && levels == 1 ? kShortestLeaf : leaf);
    const auto ways = static_cast<std::uint32_t>(ceilf(exp2f(log2f(leaves) / levels) - 0.01F));
    return {min(mostWays, isRoot && levels > 1 ? max(ways, min(kFewestRootWays, mostWays / 2)) : ways),
            levels == 1};
}

template <class Record>
class Planner {
public:
    __device__ Planner(const Level<Record>& level, const Segment& segment)
        : level_(level), plan_{segment}, tiles_(static_cast<float>(segment.span.count) / level.tile()) {}

    __device__ Plan<Record> plan() {
        const bool isLong = level_.count / level_.tile() > kTilesOfLongInput;
        const Fanout coarse = fanout(isLong ? kTableLeaf : kPivotLeaf, blockDim.x);
        takeSample(coarse.ways);
        if (level_.index == 0) startTally();
        if (level_.comparesOnly || hasFewValues(coarse.ways) || !planTable(coarse)) planPivots();
        return plan_;
    }

private:
    __device__ Fanout fanout(float leaf, std::uint32_t mostWays) const {
        return fanoutFor(tiles_, leaf, mostWays, level_.index == 0);
    }

    /// One record from each of equal parts of the segment, in their order.
    __device__ void takeSample(std::uint32_t ways) {
        const Span span = plan_.segment.span;
        const std::uint32_t most = level_.comparesOnly ? level_.tile() : level_.tile() / 2;
        samples_ = min(most, max(kFewestSamples, ways * kSamplesPerBucket));
        const std::uint64_t part = (std::uint64_t{span.count} << 16) / samples_;
        Record drawn[kItems<Record>];
#pragma unroll
        for (int item = 0; item < kItems<Record>; ++item) {
            const std::uint32_t index = item * blockDim.x + threadIdx.x;
            if (index >= samples_) break;
            const std::uint64_t offset = __umul64hi(mix(level_.seed + span.begin + index), part - 0xffff);
            drawn[item] = level_.from[plan_.segment.source + ((index * part + offset) >> 16)];
        }
#pragma unroll
        for (int item = 0; item < kItems<Record>; ++item) {
            const std::uint32_t index = item * blockDim.x + threadIdx.x;
            if (index < samples_) sample_[index] = drawn[item];
        }
        __syncthreads();
    }

    template <class Use>
    __device__ void forEachSample(const Use& use) const {
#pragma unroll 4
        for (std::uint32_t index = threadIdx.x; index < samples_; index += blockDim.x) use(sample_ + index);
    }

    __device__ void startTally() const {
        bool rises = level_.comparesOnly;
        bool falls = level_.comparesOnly;
        forEachSample([&](const Record* record) {
            if (record == sample_) return;
            rises |= record[-1] < record[0];
            falls |= record[0] < record[-1];
        });
        rises = __syncthreads_or(rises);
        falls = __syncthreads_or(falls);
        const Order order = !falls ? Order::Ascending : !rises ? Order::Descending : Order::Mixed;
        if (threadIdx.x == 0) *level_.tally = Tally{0, 0, 0, 0, 0, order, Guess::None};
    }

    /// Neighbours in the sample are equal about once in as many times as there are values.
    __device__ bool hasFewValues(std::uint32_t ways) const {
        std::uint32_t equal = 0;
        forEachSample(
            [&](const Record* record) { equal += record != sample_ && record[-1] == record[0] ? 1 : 0; });
        return blockSums(equal).all * ways * 4 > samples_;
    }

    /// A coarse table is the more precise, and a fine one follows steep distributions such as floats have.
    __device__ bool planTable(const Fanout& coarse) {
        Bounds<Lead<Record>> bounds;
        forEachSample([&](const Record* record) { bounds.include(leadOf(*record)); });
        bounds = blockBounds(bounds);
        if (tryTable(bounds, samples_ / kSamplesPerCoarseCell, coarse.ways, 0)) return true;

        const std::uint32_t ways = fanout(kPivotLeaf, blockDim.x).ways;
        const std::uint32_t cells = min(blockDim.x * kCellsPerThread,
                                        plan_.segment.span.count / level_.tile() * kClassifierWordsPerTile);
        const float inTile = samples_ / tiles_;
        return tryTable(bounds, cells, ways,
                        coarse.last ? inTile - 2 * sqrtf(inTile) : kTolerableSkew * samples_ / ways);
    }

    /// Succeeds if no bucket gets more of the sample than chance explains, or than is `harmless`. That is
    /// always less than the whole sample, so every bucket is shorter than the segment.
    __device__ bool tryTable(const Bounds<Lead<Record>>& bounds, std::uint32_t cells, std::uint32_t ways,
                             float harmless) {
        plan_ = {plan_.segment, Method::Table, ways, cells, 0, rulerOver(bounds, cells << 16)};
        buildTable();
        const float mean = static_cast<float>(samples_) / ways;
        if (overfills(fmaxf(harmless, mean + 5 * sqrtf(mean) + 2))) return false;
        std::uint32_t* kept = level_.classifierOf(plan_.segment.span);
        for (std::uint32_t cell = threadIdx.x; cell < cells; cell += blockDim.x) kept[cell] = table_[cell];
        return true;
    }

    __device__ void buildTable() const {
        std::uint32_t* own = table_ + threadIdx.x * kCellsPerThread;
        for (std::uint32_t cell = 0; cell < kCellsPerThread; ++cell) own[cell] = 0;
        __syncthreads();
        forEachSample(
            [&](const Record* record) { atomicAdd(&table_[stepOf(plan_.ruler, leadOf(*record)) >> 16], 1); });
        __syncthreads();
        std::uint32_t inOwn = 0;
        for (std::uint32_t cell = 0; cell < kCellsPerThread; ++cell) inOwn += own[cell];
        std::uint32_t below = blockSums(inOwn).before;
        const std::uint32_t parts = plan_.buckets * kBucketParts - 1;
        for (std::uint32_t cell = 0; cell < kCellsPerThread; ++cell) {
            const std::uint32_t start = below * parts / samples_;
            below += own[cell];
            own[cell] = start << 16 | (below * parts / samples_ - start);
        }
    }

    __device__ bool overfills(float limit) const {
        counts_[threadIdx.x] = 0;
        __syncthreads();
        forEachSample([&](const Record* record) {
            atomicAdd(&counts_[bucketByTable(plan_.ruler, table_, leadOf(*record))], 1);
        });
        __syncthreads();
        return __syncthreads_or(counts_[threadIdx.x] > limit);
    }

    /// Evenly spaced records of the sorted sample. If any is repeated there, records equal to a pivot are set
    /// apart. So every bucket that is left is shorter than the segment.
    __device__ void planPivots() {
        const std::uint32_t wanted = fanout(kPivotLeaf, blockDim.x / 2).ways;
        const std::uint32_t ways = 1U << (32 - __clz(max(wanted, 4U) - 1));
        mergeSort(sample_, samples_);
        const bool picks = threadIdx.x + 1 < ways;
        const Record* pick = sample_ + (picks ? (threadIdx.x + 1) * samples_ / ways : 0);
        const bool isNew = picks && (threadIdx.x == 0 || sample_[threadIdx.x * samples_ / ways] < *pick);
        const bool repeats = __syncthreads_or(picks && pick[-1] == *pick);
        const Sums distinct = blockSums(isNew ? 1 : 0);
        auto* pivots = reinterpret_cast<Record*>(table_);
        if (isNew) pivots[distinct.before] = *pick;
        __syncthreads();

        plan_.method = repeats ? Method::PivotsAndEquals : Method::Pivots;
        plan_.depth = 32 - __clz(distinct.all);
        plan_.buckets = (repeats ? 2U : 1U) << plan_.depth;
        plan_.words = sizeof(Record) / 4 << plan_.depth;
        if (const std::uint32_t node = threadIdx.x; node < 1U << plan_.depth) {
            const std::uint32_t row = 31 - __clz(node | 1);
            const std::uint32_t rank =
                node == 0 ? 0 : ((2 * node + 1 - (2U << row)) << (plan_.depth - 1 - row)) - 1;
            auto* tree = reinterpret_cast<Record*>(level_.classifierOf(plan_.segment.span));
            tree[node] = pivots[min(rank, distinct.all - 1)];
        }
    }

    const Level<Record>& level_;
    Plan<Record> plan_;
    float tiles_;
    std::uint32_t samples_ = 0;
    std::uint32_t* table_ = dynamicShared<std::uint32_t>();
    std::uint32_t* counts_ = table_ + blockDim.x * kCellsPerThread;
    Record* sample_ = reinterpret_cast<Record*>(counts_ + blockDim.x);
};

template <class Record>
__global__ void __launch_bounds__(kMostThreads, 2) planKernel(const Level<Record> level) {
    joinLevel();
    const Segment segment = level.index == 0 ? Segment{{0, level.count}, 0, 0} : level.segments[blockIdx.x];
    for (std::uint32_t stretch = threadIdx.x; stretch < level.stretchesIn(segment.span.count);
         stretch += blockDim.x)
        level.owners[segment.firstStretch + stretch] = blockIdx.x;
    const Plan<Record> plan = Planner<Record>(level, segment).plan();
    if (threadIdx.x < plan.buckets) level.countersOf(segment.span)[threadIdx.x] = 0;
    if (threadIdx.x == 0) level.plans[blockIdx.x] = plan;
}

}  // namespace

template <class Record>
void planSegments(gpu::Stream& stream, const Level<Record>& level, std::uint32_t segments) {
    const std::size_t bytes = level.threads * (kCellsPerThread + 1) * 4 + level.tile() * sizeof(Record);
    stream.launch("planSegments", planKernel<Record>, level.shape(segments, bytes), level);
}

WEFT_INSTANTIATE_STEP(planSegments);

}  // namespace weft::sort
