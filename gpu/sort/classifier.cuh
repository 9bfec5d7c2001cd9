#pragma once

// Finds a record's bucket, by a table or by a tree of pivots. A larger record never gets an earlier bucket.

#include "gpu/sort/block.cuh"

namespace weft::sort {

/// The cells of the largest table, for each thread. A tree is never larger.
inline constexpr std::uint32_t kCellsPerThread = 4;

__device__ inline std::uint32_t leadingZeros(std::uint32_t word) {
    return __clz(word);
}
__device__ inline std::uint32_t leadingZeros(std::uint64_t word) {
    return __clzll(word);
}

template <class Word>
__device__ std::uint32_t topBits(Word word, std::uint32_t shift) {
    return static_cast<std::uint32_t>(word << shift >> (8 * sizeof(Word) - 32));
}

template <class Word>
__device__ Ruler<Word> rulerOver(const Bounds<Word>& bounds, std::uint32_t steps) {
    // A little under 2^32, so that no rounding takes the highest lead past the last step.
    constexpr float kOne = 0x1p32F - 0x1p14F;
    const Word range = (bounds.high - bounds.low) | 1;
    const std::uint32_t shift = leadingZeros(range);
    return {bounds.low, bounds.high, shift,
            static_cast<std::uint32_t>(__fdividef(steps * kOne, static_cast<float>(topBits(range, shift))))};
}

/// For a lead within the ruler's bounds.
template <class Word>
__device__ std::uint32_t stepOf(const Ruler<Word>& ruler, Word lead) {
    return __umulhi(topBits<Word>(lead - ruler.low, ruler.shift), ruler.scale);
}

/// A table's ruler has 2^16 steps for each cell. The high half of an entry says where among the buckets its
/// cell starts, and the low half how far it reaches, both in these parts of a bucket.
inline constexpr std::uint32_t kBucketParts = 0x10000 / kMostThreads;

template <class Word>
__device__ std::uint32_t bucketByTable(const Ruler<Word>& ruler, const std::uint32_t* table, Word lead) {
    const Word clamped = lead < ruler.low ? ruler.low : lead > ruler.high ? ruler.high : lead;
    const std::uint32_t step = stepOf(ruler, clamped);
    const std::uint32_t entry = table[step >> 16];
    return ((entry & 0xffff0000) + (entry & 0xffff) * (step & 0xffff)) / (kBucketParts << 16);
}

/// Node n of the tree has the children 2n and 2n + 1. This is the node of the least pivot that is not below
/// the records that leave the tree at `exit`, or else node 0, which repeats a pivot.
__device__ inline std::uint32_t pivotAbove(std::uint32_t exit) {
    return exit >> __ffs(~exit);
}

template <class Record>
__device__ void classify(const Plan<Record>& plan, const std::uint32_t* classifier,
                         const Share<Record>& share, std::uint32_t (&buckets)[kItems<Record>]) {
    constexpr int kCount = kItems<Record>;
    if (plan.method == Method::Table) {
#pragma unroll
        for (int item = 0; item < kCount; ++item)
            buckets[item] = bucketByTable(plan.ruler, classifier, leadOf(share.records[item]));
        return;
    }
    const auto* tree = reinterpret_cast<const Record*>(classifier);
#pragma unroll
    for (int item = 0; item < kCount; ++item) buckets[item] = tree[1] < share.records[item] ? 3 : 2;
#pragma unroll 1
    for (std::uint32_t step = 1; step < plan.depth; ++step) {
#pragma unroll
        for (int item = 0; item < kCount; ++item)
            buckets[item] = 2 * buckets[item] + (tree[buckets[item]] < share.records[item] ? 1 : 0);
    }
    const std::uint32_t firstExit = 1U << plan.depth;
    if (plan.method == Method::Pivots) {
#pragma unroll
        for (int item = 0; item < kCount; ++item) buckets[item] -= firstExit;
        return;
    }
#pragma unroll
    for (int item = 0; item < kCount; ++item) {
        const bool equal = tree[pivotAbove(buckets[item])] == share.records[item];
        buckets[item] = 2 * (buckets[item] - firstExit) + (equal ? 1 : 0);
    }
}

template <class Record>
__device__ bool isRun(const Plan<Record>& plan, std::uint32_t bucket) {
    return plan.method == Method::PivotsAndEquals && bucket % 2 == 1;
}

}  // namespace weft::sort
