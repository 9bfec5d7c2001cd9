// Sorts the leaves in shared memory.
//
// `auto` spreads a leaf evenly by value over more bins than it has records. Nearly all bins then hold three
// or fewer, and a record finds its place from the two neighbours on either side. The few fuller bins are
// sorted by insertion first. A leaf that crowds into a few bins is merge-sorted, as all of quicksort's are.

#include <algorithm>

#include "gpu/sort/classifier.cuh"
#include "gpu/sort/merge_sort.cuh"

namespace weft::sort {
namespace {

/// Three vectors of 16-bit counts: an odd number keeps the threads of a warp in different banks.
constexpr std::uint32_t kBinVectors = 3;
constexpr std::uint32_t kBinsPerThread = 8 * kBinVectors;
constexpr int kReach = 2;
constexpr std::uint32_t kFullBin = kReach + 2;
/// A thread whose bins hold more than this would keep the others waiting.
constexpr std::uint32_t kCrowd = 48;

/// What a thread knows of its bins.
struct FullBins {
    std::uint32_t mask;  ///< the even bins from bit 0 on, and the odd ones from bit 16 on
    bool crowded;
};

/// The shared memory for sorting leaves by bins.
template <class Record, std::uint32_t Threads>
class BinSorter {
public:
    __device__ void prepare() {
        if (threadIdx.x < kReach) guarded_[threadIdx.x] = Record{};
        clearBins();
    }

    /// Returns whether each value has a bin of its own, so that no bin needs sorting.
    __device__ static bool findBins(const Share<Record>& share, std::uint32_t (&bins)[kItems<Record>]) {
        const auto range = spreadBy([](const Record& record) { return leadOf(record); }, share, bins);
        if constexpr (std::is_same_v<Record, Wide>) {
            if (range == 0) {
                __syncthreads();
                spreadBy([](const Wide& record) { return record.index; }, share, bins);
            }
            return false;
        } else {
            return range < kSpareBins - kSpareBins / 64;  // clear of the ruler's rounding
        }
    }

    /// Leaves the records in shared memory, bin after bin. Returns this thread's bins that are still to be
    /// sorted.
    __device__ std::uint32_t stage(Share<Record>& share, std::uint32_t (&tags)[kItems<Record>],
                                   std::uint32_t count, bool exact) {
        if (!share.warpIsIdle()) rankInBins(share, tags);
        __syncthreads();
        const FullBins full = sumBins();
        const bool crowded = __syncthreads_or(full.crowded);
        if (!share.warpIsIdle()) {
#pragma unroll
            for (std::uint32_t& tag : tags) tag = startOf(tag >> 16) + (tag & 0xffff);
#pragma unroll
            for (int item = 0; item < kItems<Record>; ++item) staged()[tags[item]] = share.records[item];
        }
        const std::uint32_t padded = (count + kOfWarp - 1) / kOfWarp * kOfWarp;
        if (threadIdx.x < kReach) staged()[padded + threadIdx.x] = largest<Record>();
        __syncthreads();
        if (exact) return 0;
        if (!crowded) return full.mask;
        // Most crowds are of equal records, which are in order as they stand.
        if (!isSorted(count)) mergeSort(staged(), count);
        return 0;
    }

    __device__ void write(Record* to, std::uint32_t count, std::uint32_t fullBins) {
        for (; fullBins != 0; fullBins &= fullBins - 1) {
            const std::uint32_t bit = __ffs(fullBins) - 1;
            const std::uint32_t bin = threadIdx.x * kBinsPerThread + bit % 16 * 2 + bit / 16;
            sortByInsertion(startOf(bin), startOf(bin + 1));
        }
        __syncthreads();
        clearBins();
        constexpr std::uint32_t kBatch = sizeof(Record) > 8 ? 1 : 16 / sizeof(Record);
#pragma unroll 1
        for (std::uint32_t first = threadIdx.x; first < count; first += kBatch * Threads) {
            Record records[kBatch];
            std::uint32_t places[kBatch];
#pragma unroll
            for (std::uint32_t item = 0; item < kBatch; ++item) {
                records[item] = staged()[first + item * Threads];
                places[item] = placeOf(first + item * Threads);
            }
#pragma unroll
            for (std::uint32_t item = 0; item < kBatch; ++item) {
                if (first + item * Threads < count) to[places[item]] = records[item];
            }
        }
    }

private:
    static constexpr std::uint32_t kOfWarp = Share<Record>::kOfWarp;
    /// From here on, each bin may take one of the items that pad the last warp's part.
    static constexpr std::uint32_t kSpareBins = Threads * kBinsPerThread - kOfWarp;

    __device__ Record* staged() {
        return guarded_ + kReach;
    }
    __device__ std::uint32_t startOf(std::uint32_t bin) const {
        return reinterpret_cast<const std::uint16_t*>(bins_)[bin];
    }

    __device__ void clearBins() {
        for (uint4& vector : bins_[threadIdx.x]) vector = {};
    }

    /// Spreads the records by a word of theirs. Returns its range.
    template <class WordOf>
    __device__ static Lead<Record> spreadBy(const WordOf& wordOf, const Share<Record>& share,
                                            std::uint32_t (&bins)[kItems<Record>]) {
        Bounds<Lead<Record>> bounds;
        if (!share.warpIsIdle()) {
#pragma unroll
            for (const Record& record : share.records) bounds.include(wordOf(record));
        }
        const auto ruler = rulerOver(blockBounds(bounds), kSpareBins);
        if (!share.warpIsIdle()) {
#pragma unroll
            for (int item = 0; item < kItems<Record>; ++item)
                bins[item] = stepOf(ruler, wordOf(share.records[item]));
        }
        return ruler.high - ruler.low;
    }

    /// Turns each bin into a tag: the bin, and below it the record's rank there.
    __device__ void rankInBins(Share<Record>& share, std::uint32_t (&tags)[kItems<Record>]) {
        if (!share.warpIsFull()) {
#pragma unroll
            for (int item = 0; item < kItems<Record>; ++item) {
                if (share.has(item)) continue;
                tags[item] = kSpareBins + share.placeOf(item);
                share.records[item] = largest<Record>();
            }
        }
#pragma unroll
        for (std::uint32_t& tag : tags) {
            const std::uint32_t half = 16 * tag;  // these shifts are modulo 32
            const std::uint32_t pair =
                atomicAdd(reinterpret_cast<std::uint32_t*>(bins_) + tag / 2, __funnelshift_l(0, 1, half));
            tag = __byte_perm(__funnelshift_r(pair, 0, half), tag, 0x5410);
        }
    }

    /// Turns the bins' counts into their starts, two to a word.
    __device__ FullBins sumBins() {
        constexpr std::uint32_t kBoth = 0x10001;
        std::uint32_t sums = 0;
        for (const uint4 counts : bins_[threadIdx.x]) sums += counts.x + counts.y + counts.z + counts.w;
        const std::uint32_t own = (sums & 0xffff) + (sums >> 16);
        std::uint32_t start = blockSums(own).before;
        std::uint32_t full = 0;
        const auto advance = [&](std::uint32_t pair) {
            full = full >> 1 | ((pair + (0x8000 - kFullBin) * kBoth) & 0x8000 * kBoth);
            const std::uint32_t starts = start * kBoth + (pair << 16);
            start = (starts + pair) >> 16;
            return starts;
        };
        for (uint4& vector : bins_[threadIdx.x]) {
            const uint4 counts = vector;
            vector = {advance(counts.x), advance(counts.y), advance(counts.z), advance(counts.w)};
        }
        return {full >> (16 - kBinsPerThread / 2), own > kCrowd};
    }

    __device__ bool isSorted(std::uint32_t count) {
        bool falls = false;
        for (std::uint32_t index = threadIdx.x; index < count; index += Threads)
            falls |= staged()[index + 1] < staged()[index];
        return !__syncthreads_or(falls);
    }

    __device__ void sortByInsertion(int begin, int end) {
#pragma unroll 1
        for (int next = begin + 1; next < end; ++next) {
            const Record record = staged()[next];
            int place = next;
#pragma unroll 1
            for (; place > begin && record < staged()[place - 1]; --place)
                staged()[place] = staged()[place - 1];
            staged()[place] = record;
        }
    }

    __device__ std::uint32_t placeOf(std::uint32_t index) {
        const Record* at = staged() + index;
#pragma unroll
        for (int distance = 1; distance <= kReach; ++distance)
            index += (at[distance] < *at ? 1 : 0) - (*at < at[-distance] ? 1 : 0);
        return index;
    }

    uint4 bins_[Threads][kBinVectors];
    Record guarded_[kReach + Threads * kItems<Record> + kReach];
};

template <class Record, std::uint32_t Threads>
__global__ void __launch_bounds__(Threads, 2 * kMostThreads / Threads)
    binKernel(const Level<Record> level, std::uint32_t leaves) {
    joinLevel();
    auto& sorter = *dynamicShared<BinSorter<Record, Threads>>();
    const Leaf first = level.leaves[blockIdx.x];
    Span leaf = first.span;
    Share<Record> share;
    share.load(level.recordsOf(first), leaf.count);
    sorter.prepare();
    for (std::uint32_t index = blockIdx.x + gridDim.x; leaf.count > 0; index += gridDim.x) {
        const Leaf next = index < leaves ? level.leaves[index] : Leaf{};
        std::uint32_t bins[kItems<Record>] = {};
        const bool exact = sorter.findBins(share, bins);
        prefetch(level.recordsOf(next), next.span.count);
        const std::uint32_t fullBins = sorter.stage(share, bins, leaf.count, exact);
        // The registers are free, so the next leaf arrives while this one leaves.
        share.load(level.recordsOf(next), next.span.count);
        sorter.write(level.result + leaf.begin, leaf.count, fullBins);
        leaf = next.span;
    }
}

template <class Record>
__global__ void __launch_bounds__(kMostThreads, 2) mergeKernel(const Level<Record> level) {
    joinLevel();
    const Span leaf = level.leaves[blockIdx.x].span;
    const Record* records = level.recordsOf(level.leaves[blockIdx.x]);
    auto* staged = dynamicShared<Record>();
#pragma unroll 8
    for (std::uint32_t index = threadIdx.x; index < leaf.count; index += blockDim.x)
        staged[index] = records[index];
    __syncthreads();
    mergeSort(staged, leaf.count);
    for (std::uint32_t index = threadIdx.x; index < leaf.count; index += blockDim.x)
        level.result[leaf.begin + index] = staged[index];
}

}  // namespace

template <class Record>
void sortLeaves(gpu::Stream& stream, const Level<Record>& level, std::uint32_t leaves) {
    if (level.comparesOnly) {
        return stream.launch("mergeLeaves", mergeKernel<Record>,
                             level.shape(leaves, level.tile() * sizeof(Record)), level);
    }
    // Several rounds of blocks, so that a slow multiprocessor gets fewer.
    constexpr std::uint32_t kBlocksPerMultiprocessor = 16;
    const std::uint32_t blocks = std::min(leaves, stream.limits().multiprocessors * kBlocksPerMultiprocessor);
    withThreads(level, [&](auto threads) {
        constexpr std::size_t kBytes = sizeof(BinSorter<Record, threads.value>);
        static_assert(fitsSharedMemory(kBytes, threads.value));
        stream.launch("sortLeaves", binKernel<Record, threads.value>, level.shape(blocks, kBytes), level,
                      leaves);
    });
}

WEFT_INSTANTIATE_STEP(sortLeaves);

}  // namespace weft::sort
