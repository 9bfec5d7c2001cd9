// Counts the records of each bucket, and moves them there.

#include "core/sort/audit.hpp"
#include "gpu/sort/classifier.cuh"

namespace weft::sort {
namespace {

/// If so many lanes of a warp have one bucket, they share an atomic addition instead of queuing for it.
constexpr int kClump = 8;
/// A guess counts one in so many groups of neighbours. Larger groups would be faster to read, but would say
/// less where neighbours are alike.
constexpr std::uint32_t kGuessStride = 32;
constexpr std::uint32_t kGuessGroup = 8;

template <class Record>
__device__ Span stretchOf(const Level<Record>& level, const Segment& segment) {
    const std::uint32_t skipped = (blockIdx.x - segment.firstStretch) * level.stretch;
    return {segment.source + skipped, min(level.stretch, segment.span.count - skipped)};
}

/// The shared memory for counting. Past a bucket for each thread comes a spare one for each lane, which takes
/// the items that do not count, without a branch and without a queue.
template <class Record, std::uint32_t Threads>
struct Counter {
    alignas(16) std::uint32_t classifier[Threads * kCellsPerThread];
    std::uint32_t counts[Threads + kWarp];

    __device__ static std::uint32_t spareBucket() { return Threads + lane(); }

    __device__ void prepare(const Level<Record>& level, const Plan<Record>& plan) {
        const std::uint32_t* kept = level.classifierOf(plan.segment.span);
#pragma unroll 1
        for (std::uint32_t word = threadIdx.x; word < plan.words; word += blockDim.x)
            classifier[word] = kept[word];
        counts[threadIdx.x] = 0;
        if (warp() == 0) counts[spareBucket()] = 0;
        __syncthreads();
    }

    __device__ void findBuckets(const Plan<Record>& plan, const Share<Record>& share,
                                std::uint32_t (&buckets)[kItems<Record>]) const {
        classify(plan, classifier, share, buckets);
        if (share.warpIsFull()) return;
#pragma unroll
        for (int item = 0; item < kItems<Record>; ++item)
            buckets[item] = share.has(item) ? buckets[item] : spareBucket();
    }
};

/// A tile's worth of the sample for a guess.
template <class Record>
__device__ void loadSample(const Level<Record>& level, const Span& part, Share<Record>& share) {
    const std::uint32_t skipped = warp() * share.kOfWarp;
    share.leftForWarp = static_cast<int>(part.count - skipped);
    if (share.warpIsIdle()) return;
#pragma unroll
    for (int item = 0; item < kItems<Record>; ++item) {
        const std::uint32_t index = part.begin + min(skipped + share.placeOf(item), part.count - 1);
        const std::uint32_t group = index / kGuessGroup;
        const std::uint32_t drawn = group * kGuessStride + mix(level.seed + group) % kGuessStride;
        share.records[item] = level.from[drawn * kGuessGroup + index % kGuessGroup];
    }
}

template <class Record>
__global__ void __launch_bounds__(kMostThreads, 2) countKernel(const Level<Record> level) {
    joinLevel();
    if (level.tally->order != Order::Mixed) return;
    const Plan<Record> plan = level.plans[level.owners[blockIdx.x]];
    const bool guesses = level.guesses(plan);
    Span stretch = stretchOf(level, plan.segment);
    if (guesses)
        stretch = {stretch.begin / kGuessStride, stretch.count / (kGuessStride * kGuessGroup) * kGuessGroup};
    __shared__ Counter<Record, kMostThreads> counter;
    counter.prepare(level, plan);
    for (std::uint32_t done = 0; done < stretch.count; done += level.tile()) {
        const Span part{stretch.begin + done, min(level.tile(), stretch.count - done)};
        Share<Record> share;
        guesses ? loadSample(level, part, share) : share.load(level.from + part.begin, part.count);
        if (share.warpIsIdle()) break;
        std::uint32_t buckets[kItems<Record>];
        counter.findBuckets(plan, share, buckets);
#pragma unroll
        for (const std::uint32_t bucket : buckets) atomicAdd(&counter.counts[bucket], 1);
    }
    __syncthreads();
    if (const std::uint32_t count = counter.counts[threadIdx.x]; count > 0)
        atomicAdd(level.countersOf(plan.segment.span) + threadIdx.x, count);
}

/// Turns each bucket into a tag: the bucket, and below it the record's rank among the tile's records there.
template <int Count>
__device__ void rankInBuckets(std::uint32_t* counts, std::uint32_t (&tags)[Count]) {
    if (__popc(__ballot_sync(kAllLanes, tags[0] == __shfl_sync(kAllLanes, tags[0], 0))) < kClump) {
#pragma unroll
        for (std::uint32_t& tag : tags) tag = tag << 16 | atomicAdd(&counts[tag], 1);
        return;
    }
#pragma unroll
    for (std::uint32_t& tag : tags) {
        const bool withFirst = tag == __shfl_sync(kAllLanes, tag, 0);
        const std::uint32_t clump = __ballot_sync(kAllLanes, withFirst);
        std::uint32_t rank = 0;
        if (lane() == 0 || !withFirst) rank = atomicAdd(&counts[tag], withFirst ? __popc(clump) : 1);
        const std::uint32_t inClump = __shfl_sync(kAllLanes, rank, 0) + __popc(clump & ((1U << lane()) - 1));
        tag = tag << 16 | (withFirst ? inClump : rank);
    }
}

/// The shared memory for moving. A tile is first ordered by bucket here, so that neighbouring threads write
/// neighbouring places.
template <class Record, std::uint32_t Threads>
struct Mover : Counter<Record, Threads> {
    static constexpr std::uint32_t kTile = Threads * kItems<Record>;

    std::uint32_t starts[Threads + kWarp];  ///< of each bucket in `staged`
    std::uint32_t shifts[Threads];          ///< from there to its place in the array
    Record staged[kTile];
    std::uint16_t stagedBuckets[kTile];

    /// Returns how many records were staged: all but those of runs.
    __device__ std::uint32_t stage(const Plan<Record>& plan, const Share<Record>& share,
                                   std::uint32_t* cursors, std::uint32_t room) {
        std::uint32_t tags[kItems<Record>];
        this->findBuckets(plan, share, tags);
        if (plan.method == Method::PivotsAndEquals) {
#pragma unroll
            for (std::uint32_t& tag : tags) tag = isRun(plan, tag) ? this->spareBucket() : tag;
        }
        rankInBuckets(this->counts, tags);
        __syncthreads();

        const std::uint32_t count = this->counts[threadIdx.x];
        const std::uint32_t claimed = count > 0 ? atomicAdd(cursors + threadIdx.x, count) : 0;
        this->counts[threadIdx.x] = 0;
        const Sums sums = blockSums(count);
        starts[threadIdx.x] = sums.before;
        if (warp() == 0) starts[this->spareBucket()] = this->counts[this->spareBucket()] = 0;
        __syncthreads();

#pragma unroll
        for (std::uint32_t& tag : tags) tag += starts[tag >> 16];
#pragma unroll
        for (int item = 0; item < kItems<Record>; ++item) {
            if (tags[item] >= Threads << 16) continue;
            staged[tags[item] & 0xffff] = share.records[item];
            stagedBuckets[tags[item] & 0xffff] = tags[item] >> 16;
        }
        // After a wrong guess, the records go anywhere within the array.
        shifts[threadIdx.x] = min(claimed, room - count) - sums.before;
        return sums.all;
    }

    __device__ void write(Record* to, std::uint32_t count) const {
        constexpr std::uint32_t kBatch = 4;
        std::uint32_t place = threadIdx.x;
#pragma unroll 1
        for (; place + (kBatch - 1) * Threads < count; place += kBatch * Threads) {
            Record records[kBatch];
            std::uint32_t places[kBatch];
#pragma unroll
            for (std::uint32_t item = 0; item < kBatch; ++item) {
                const std::uint32_t own = place + item * Threads;
                records[item] = staged[own];
                places[item] = shifts[stagedBuckets[own]] + own;
            }
#pragma unroll
            for (std::uint32_t item = 0; item < kBatch; ++item) to[places[item]] = records[item];
        }
#pragma unroll 1
        for (; place < count; place += Threads) to[shifts[stagedBuckets[place]] + place] = staged[place];
    }
};

template <class Record, std::uint32_t Threads>
__global__ void __launch_bounds__(Threads, 2 * kMostThreads / Threads) moveKernel(const Level<Record> level) {
    joinLevel();
    if (level.tally->order != Order::Mixed) return;
    const Plan<Record> plan = level.plans[level.owners[blockIdx.x]];
    if (plan.method == Method::Settled) return;
    auto& mover = *dynamicShared<Mover<Record, Threads>>();
    constexpr std::uint32_t kTile = Mover<Record, Threads>::kTile;
    Span rest = stretchOf(level, plan.segment);
    Share<Record> share;
    share.load(level.from + rest.begin, min(kTile, rest.count));
    mover.prepare(level, plan);
    std::uint32_t* cursors = level.countersOf(plan.segment.span);
    while (rest.count > 0) {
        const std::uint32_t staged = mover.stage(plan, share, cursors, level.room);
        // The registers are free, so the next tile arrives while this one leaves.
        rest = {rest.begin + kTile, rest.count - min(kTile, rest.count)};
        share.load(level.from + rest.begin, min(kTile, rest.count));
        __syncthreads();
        mover.write(level.to, staged);
    }
}

}  // namespace

template <class Record>
void countBuckets(gpu::Stream& stream, const Level<Record>& level, std::uint32_t stretches) {
    stream.launch("countBuckets", countKernel<Record>, level.shape(stretches), level);
}

template <class Record>
void moveToBuckets(gpu::Stream& stream, const Level<Record>& level, std::uint32_t stretches) {
    withThreads(level, [&](auto threads) {
        constexpr std::size_t kBytes = sizeof(Mover<Record, threads.value>);
        static_assert(fitsSharedMemory(kBytes, threads.value));
        stream.launch("moveToBuckets", moveKernel<Record, threads.value>, level.shape(stretches, kBytes),
                      level);
    });
}

WEFT_INSTANTIATE_STEP(countBuckets);
WEFT_INSTANTIATE_STEP(moveToBuckets);

}  // namespace weft::sort
