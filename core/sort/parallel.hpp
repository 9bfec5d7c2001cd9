#pragma once

#include <algorithm>
#include <chrono>

#include "core/sort/backend.hpp"

namespace weft::sort {

/// Runs `task` for each index, on all cores. If `progress` throws, the tasks not yet started are dropped.
void forEachTask(std::size_t count, const std::function<void(std::size_t)>& task,
                 const Progress& progress = {});

/// Items enough to be worth a task, and few enough for a core's cache.
inline constexpr std::size_t kBlock = std::size_t{1} << 16;

/// Keys that are read or written between two looks at the progress.
inline constexpr std::size_t kBatch = 32 * kBlock;

constexpr std::size_t blocksIn(std::size_t count) {
    return (count + kBlock - 1) / kBlock;
}

/// Calls `work(begin, end)` for each block of `count` items.
template <class Work>
void forEachBlock(std::size_t count, const Work& work, const Progress& progress = {}) {
    const auto task = [&](std::size_t block) { work(block * kBlock, std::min(count, (block + 1) * kBlock)); };
    forEachTask(blocksIn(count), task, progress);
}

/// For a step that takes `whole` from one fraction to another.
inline Progress partOf(const Progress& whole, double from, double to) {
    return [=](double fraction) { whole(from + (to - from) * fraction); };
}

template <class Record>
void copyInParallel(std::span<const Record> from, Record* to) {
    forEachBlock(from.size(), [&](std::size_t begin, std::size_t end) {
        std::copy(from.data() + begin, from.data() + end, to + begin);
    });
}

Audit auditOf(Records records);

template <class Work>
double secondsFor(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace weft::sort
