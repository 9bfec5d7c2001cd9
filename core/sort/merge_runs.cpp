#include "core/sort/merge_runs.hpp"

#include <bit>

#include "core/sort/parallel.hpp"

namespace weft::sort {
namespace {

/// How many of the first `count` records of the merge come from `left`.
template <class Record>
std::size_t takenFromLeft(std::span<const Record> left, std::span<const Record> right, std::size_t count) {
    std::size_t fewest = count - std::min(count, right.size());
    std::size_t most = std::min(count, left.size());
    while (fewest < most) {
        const std::size_t taken = (fewest + most) / 2;
        if (right[count - 1 - taken] < left[taken]) {
            most = taken;
        } else {
            fewest = taken + 1;
        }
    }
    return fewest;
}

/// Each task writes one block of one merged pair.
template <class Record>
void mergePairs(std::span<const Record> from, std::size_t length, Record* to, const Progress& progress) {
    const std::size_t blocksInPair = blocksIn(2 * length);
    const auto mergeBlock = [&](std::size_t task) {
        const std::size_t start = task / blocksInPair * 2 * length;
        const auto pair = from.subspan(start, std::min(2 * length, from.size() - start));
        const auto left = pair.first(std::min(length, pair.size()));
        const auto right = pair.subspan(left.size());
        const std::size_t begin = task % blocksInPair * kBlock;
        const std::size_t end = std::min(begin + kBlock, pair.size());
        const std::size_t leftBegin = takenFromLeft(left, right, begin);
        const std::size_t leftEnd = takenFromLeft(left, right, end);
        std::merge(left.data() + leftBegin, left.data() + leftEnd, right.data() + (begin - leftBegin),
                   right.data() + (end - leftEnd), to + start + begin);
    };
    const std::size_t tasks =
        from.size() / (2 * length) * blocksInPair + blocksIn(from.size() % (2 * length));
    forEachTask(tasks, mergeBlock, progress);
}

template <class Record>
void mergeAll(std::span<Record> records, std::size_t length, const Progress& progress) {
    if (records.size() <= length) return;
    const auto spare = std::make_unique_for_overwrite<Record[]>(records.size());
    Record* from = records.data();
    Record* to = spare.get();
    const auto rounds = static_cast<int>(std::bit_width((records.size() - 1) / length));
    for (int round = 0; round < rounds; ++round) {
        mergePairs<Record>({from, records.size()}, length << round, to,
                           partOf(progress, 1.0 * round / rounds, (round + 1.0) / rounds));
        std::swap(from, to);
    }
    if (from != records.data()) copyInParallel<Record>({from, records.size()}, records.data());
}

}  // namespace

void mergeRuns(Records records, std::size_t length, const Progress& progress) {
    std::visit([&](auto all) { mergeAll(all, length, progress); }, records);
}

}  // namespace weft::sort
