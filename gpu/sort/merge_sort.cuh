#pragma once

// Sorts up to a tile in shared memory, by comparisons alone.

#include "gpu/sort/block.cuh"

namespace weft::sort {

/// Odd-even transposition: every index is a constant, so the records stay in registers.
template <class Record, int Count>
__device__ void sortInRegisters(Record (&own)[Count]) {
#pragma unroll
    for (int round = 0; round < Count; ++round) {
#pragma unroll
        for (int item = round % 2; item + 1 < Count; item += 2) {
            const Record first = own[item];
            const Record second = own[item + 1];
            const bool swapped = second < first;
            own[item] = swapped ? second : first;
            own[item + 1] = swapped ? first : second;
        }
    }
}

/// Fills `own` with the merge of two adjacent sorted runs, from its `skip`th record on.
template <class Record, int Count>
__device__ void mergePart(const Record* records, int begin, int middle, int end, int skip,
                          Record (&own)[Count]) {
    int fewest = max(0, skip - (end - middle));
    int most = min(skip, middle - begin);
    while (fewest < most) {
        const int taken = (fewest + most) / 2;
        if (records[middle + skip - 1 - taken] < records[begin + taken]) {
            most = taken;
        } else {
            fewest = taken + 1;
        }
    }
    // A spent run shows the largest record. If that ties with a real one, either will do.
    const auto head = [&](int index, int limit) {
        return index < limit ? records[index] : largest<Record>();
    };
    int left = begin + fewest;
    int right = middle + skip - fewest;
    Record leftHead = head(left, middle);
    Record rightHead = head(right, end);
#pragma unroll
    for (int item = 0; item < Count; ++item) {
        const bool fromRight = rightHead < leftHead;
        own[item] = fromRight ? rightHead : leftHead;
        right += fromRight ? 1 : 0;
        left += fromRight ? 0 : 1;
        const Record next = head(fromRight ? right : left, fromRight ? end : middle);
        rightHead = fromRight ? next : rightHead;
        leftHead = fromRight ? leftHead : next;
    }
}

template <int Own, class Record>
__device__ void mergeSortWith(Record* records, int count) {
    static_assert(Own % 2 == 1, "so that the threads of a warp start in different banks");
    const int first = threadIdx.x * Own;
    Record own[Own];
#pragma unroll
    for (int item = 0; item < Own; ++item)
        own[item] = first + item < count ? records[first + item] : largest<Record>();
    if (first < count) sortInRegisters(own);

    for (int threadsInRun = 1;; threadsInRun *= 2) {
        __syncthreads();
#pragma unroll
        for (int item = 0; item < Own; ++item) {
            if (first + item < count) records[first + item] = own[item];
        }
        __syncthreads();
        const int run = threadsInRun * Own;
        if (run >= count) return;
        const int begin = (threadIdx.x & ~(2 * threadsInRun - 1)) * Own;
        if (first < count)
            mergePart(records, begin, min(begin + run, count), min(begin + 2 * run, count), first - begin,
                      own);
    }
}

/// The block must have passed a barrier since it wrote the records. This ends with one.
template <class Record>
__device__ void mergeSort(Record* records, std::uint32_t count) {
    // A thread's work is a chain of dependent loads, so it gets no more than it must.
    constexpr int kMost = kItems<Record>;
    if (count <= (kMost / 4 + 1) * blockDim.x) return mergeSortWith<kMost / 4 + 1>(records, count);
    if (count <= (kMost / 2 + 1) * blockDim.x) return mergeSortWith<kMost / 2 + 1>(records, count);
    mergeSortWith<kMost + 1>(records, count);
}

}  // namespace weft::sort
