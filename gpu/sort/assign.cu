// Gives the buckets their places, and lists what each becomes. A block takes a segment, and a thread a
// bucket.

#include "gpu/sort/classifier.cuh"

namespace weft::sort {
namespace {

template <class Record>
__device__ void listRuns(const Level<Record>& level, const Plan<Record>& plan, const Span& bucket) {
    const auto* tree = reinterpret_cast<const Record*>(level.classifierOf(plan.segment.span));
    const Record value = tree[pivotAbove((1U << plan.depth) + threadIdx.x / 2)];
    Run<Record>* run = level.runs + atomicAdd(&level.tally->runs, level.stretchesIn(bucket.count));
    for (std::uint32_t done = 0; done < bucket.count; done += level.stretch)
        *run++ = {value, {bucket.begin + done, min(level.stretch, bucket.count - done)}};
}

template <class Record>
__device__ void listBucket(const Level<Record>& level, const Span& bucket, std::uint32_t source) {
    if (bucket.count <= level.tile()) {
        level.leaves[atomicAdd(&level.tally->leaves, 1)] = {bucket, source, level.to == level.spare};
        return;
    }
    const std::uint32_t firstStretch = atomicAdd(&level.tally->stretches, level.stretchesIn(bucket.count));
    level.segments[atomicAdd(&level.tally->segments, 1)] = {bucket, source, firstStretch};
}

/// The last block to finish tells the host, which then launches the rest while records are still moving.
template <class Record>
__device__ void reportIfLast(const Level<Record>& level, Guess guess) {
    __syncthreads();
    if (threadIdx.x > 0) return;
    __threadfence();
    if (atomicAdd(&level.tally->segmentsAssigned, 1) + 1 < gridDim.x) return;
    __threadfence();
    Tally& tally = *level.tally;
    const auto take = [](std::uint32_t& count) { return atomicExch(&count, 0); };
    *level.report = {take(tally.segments),
                     take(tally.stretches),
                     take(tally.leaves),
                     take(tally.runs),
                     take(tally.segmentsAssigned),
                     tally.order,
                     guess};
}

/// While a guess is open, where each bucket's room starts, and where the last ends. They follow the cursors.
template <class Record>
__device__ std::uint32_t* guessedStarts(const Level<Record>& level) {
    return level.counters + blockDim.x;
}

/// Shares out all the room. Half of what is to spare goes by the counts, and half evenly.
template <class Record>
__device__ void guessPlaces(const Level<Record>& level, std::uint32_t buckets, const Sums& sampled) {
    const std::uint64_t even = (level.room - level.count) / 2;
    const std::uint32_t start =
        (level.room - even) * sampled.before / sampled.all + even * min(threadIdx.x, buckets) / buckets;
    level.counters[threadIdx.x] = guessedStarts(level)[threadIdx.x] = start;
    if (threadIdx.x == 0) guessedStarts(level)[blockDim.x] = level.room;
}

/// A bucket's counter becomes its cursor.
template <class Record>
__global__ void __launch_bounds__(kMostThreads) assignKernel(const Level<Record> level) {
    joinLevel();
    const Plan<Record> plan = level.plans[blockIdx.x];
    std::uint32_t* counter = level.countersOf(plan.segment.span) + threadIdx.x;
    const std::uint32_t count = threadIdx.x < plan.buckets ? *counter : 0;
    const Sums sums = blockSums(count);
    if (level.guesses(plan) && sums.all > 0) {
        guessPlaces(level, plan.buckets, sums);
        return reportIfLast(level, Guess::Open);
    }
    const Span bucket{plan.segment.span.begin + sums.before, count};
    const bool moves = count > 0 && !isRun(plan, threadIdx.x);
    if (moves) {
        *counter = bucket.begin;
        listBucket(level, bucket, bucket.begin);
    } else if (count > 0) {
        listRuns(level, plan, bucket);
    }
    if (!__syncthreads_or(moves) && threadIdx.x == 0) level.plans[blockIdx.x].method = Method::Settled;
    reportIfLast(level, Guess::None);
}

/// The cursors have counted exactly, whether or not the records found room.
template <class Record>
__global__ void __launch_bounds__(kMostThreads) settleKernel(const Level<Record> level) {
    joinLevel();
    const std::uint32_t* start = guessedStarts(level) + threadIdx.x;
    const std::uint32_t count = level.counters[threadIdx.x] - start[0];
    if (__syncthreads_or(count > start[1] - start[0])) return reportIfLast(level, Guess::Wrong);
    const Span bucket{blockSums(count).before, count};
    if (count > 0) listBucket(level, bucket, start[0]);
    reportIfLast(level, Guess::None);
}

}  // namespace

template <class Record>
void assignBuckets(gpu::Stream& stream, const Level<Record>& level, std::uint32_t segments) {
    stream.launch("assignBuckets", assignKernel<Record>, level.shape(segments), level);
}

template <class Record>
void settleGuess(gpu::Stream& stream, const Level<Record>& level, std::uint32_t segments) {
    stream.launch("settleGuess", settleKernel<Record>, level.shape(segments), level);
}

WEFT_INSTANTIATE_STEP(assignBuckets);
WEFT_INSTANTIATE_STEP(settleGuess);

}  // namespace weft::sort
