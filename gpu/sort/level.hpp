#pragma once

// One level of the multi-way partition behind `auto` and `quick`; docs/sort.md has the whole picture.
//
// A *tile* is as many records as a block holds in shared memory. A *segment* is a part of the array that is
// longer than a tile. A level parts every segment into *buckets*, each of which becomes a segment of the next
// level, a *leaf* that one block sorts, or a *run* of equal records that is only written out. A block counts
// or moves one *stretch*: a few tiles of one segment.
//
// The first level of a long array may *guess*: it counts only a sample, and leaves gaps between the buckets.
// That saves reading the array once. The next level closes the gaps.

#include "core/sort/record.hpp"
#include "gpu/runtime/stream.hpp"

namespace weft::sort {

/// A thread's share of a tile, which it keeps in registers.
template <class Record>
inline constexpr int kItems = sizeof(Record) > 8 ? 8 : 16;

inline constexpr std::uint32_t kMostThreads = 512;
/// What the hungriest kernel needs. With half of the most threads, any card's 48 KiB will do.
inline constexpr std::uint32_t kSharedBytesPerThread = 192;

/// A segment keeps its counters and its classifier in the places of the whole tiles that it spans.
inline constexpr std::uint32_t kBucketsPerTile = 16;
inline constexpr std::uint32_t kClassifierWordsPerTile = 64;

struct Span {
    std::uint32_t begin;
    std::uint32_t count;
};

struct Segment {
    Span span;             ///< in the result
    std::uint32_t source;  ///< where its records start now
    std::uint32_t firstStretch;
};

struct Leaf {
    Span span;
    std::uint32_t source;
    bool inSpare;
};

template <class Record>
struct Run {
    Record value;
    Span span;
};

/// Maps the leads from `low` to `high` evenly onto a number of steps.
template <class Word>
struct Ruler {
    Word low;
    Word high;
    std::uint32_t shift;
    std::uint32_t scale;
};

enum class Method : std::uint32_t {
    Table,            ///< interpolates in the sample's cumulative distribution
    Pivots,           ///< searches a tree of pivots
    PivotsAndEquals,  ///< the same, and each odd bucket is the run of one pivot
    Settled,          ///< all records proved to be in runs, so none need move
};

/// How a segment is parted.
template <class Record>
struct Plan {
    Segment segment;
    Method method;
    std::uint32_t buckets;
    std::uint32_t words;  ///< of the table or the tree
    std::uint32_t depth;  ///< of the tree
    Ruler<Lead<Record>> ruler;
};

enum class Order : std::uint32_t { Mixed, Ascending, Descending };

enum class Guess : std::uint32_t {
    None,
    Open,   ///< no bucket is listed until the records have moved
    Wrong,  ///< a bucket ran into the next, and the level must be done again
};

/// What a level leaves to be done.
struct Tally {
    std::uint32_t segments;
    std::uint32_t stretches;
    std::uint32_t leaves;
    std::uint32_t runs;
    std::uint32_t segmentsAssigned;
    Order order;  ///< of the whole input; unless it is Mixed, nothing is parted
    Guess guess;
};

template <class Record>
struct Level {
    Record* result;
    Record* spare;
    Record* from;  ///< one of those two
    Record* to;    ///< the other
    std::uint32_t count;
    std::uint32_t room;  ///< in `to`; more than the count only if the level may guess
    std::uint32_t index;
    std::uint32_t threads;  ///< in a block: kMostThreads, or half of that
    std::uint32_t stretch;  ///< records
    std::uint64_t seed;
    bool comparesOnly;  ///< a quicksort: it never looks at a record's digits

    Segment* segments;
    Plan<Record>* plans;
    std::uint32_t* owners;  ///< the plan of each stretch
    std::uint32_t* counters;
    std::uint32_t* classifiers;
    Leaf* leaves;
    Run<Record>* runs;
    Tally* tally;
    Tally* report;  ///< in host memory

    [[nodiscard]] constexpr std::uint32_t tile() const { return threads * kItems<Record>; }
    [[nodiscard]] constexpr std::uint32_t stretchesIn(std::uint32_t records) const {
        return (records + stretch - 1) / stretch;
    }
    [[nodiscard]] constexpr std::uint32_t* countersOf(const Span& segment) const {
        return counters + segment.begin / tile() * kBucketsPerTile;
    }
    [[nodiscard]] constexpr std::uint32_t* classifierOf(const Span& segment) const {
        return classifiers + segment.begin / tile() * kClassifierWordsPerTile;
    }
    [[nodiscard]] constexpr const Record* recordsOf(const Leaf& leaf) const {
        return (leaf.inSpare ? spare : result) + leaf.source;
    }
    /// Runs are not moved, so only a full count tells their lengths.
    [[nodiscard]] constexpr bool guesses(const Plan<Record>& plan) const {
        return room > count && (plan.method == Method::Table || plan.method == Method::Pivots);
    }
    /// Every kernel of a level starts early, and first calls joinLevel.
    [[nodiscard]] gpu::LaunchShape shape(std::uint64_t blocks, std::uint64_t sharedBytes = 0) const {
        return {blocks, threads, sharedBytes, true};
    }
};

// The steps of a level, in order.

/// Samples each segment, and chooses its buckets. The first level also notes if its sample is in order.
template <class Record>
void planSegments(gpu::Stream& stream, const Level<Record>& level, std::uint32_t segments);
/// Sets the order to Mixed unless every record keeps to it.
template <class Record>
void confirmOrder(gpu::Stream& stream, const Level<Record>& level, std::uint32_t stretches);
template <class Record>
void countBuckets(gpu::Stream& stream, const Level<Record>& level, std::uint32_t stretches);
/// Gives each bucket its place, lists it as a segment, a leaf or runs, and fills in the report.
template <class Record>
void assignBuckets(gpu::Stream& stream, const Level<Record>& level, std::uint32_t segments);
template <class Record>
void moveToBuckets(gpu::Stream& stream, const Level<Record>& level, std::uint32_t stretches);
/// After a guess, does what is left of assignBuckets.
template <class Record>
void settleGuess(gpu::Stream& stream, const Level<Record>& level, std::uint32_t segments);

// These write the result, and need not follow each level.

template <class Record>
void sortLeaves(gpu::Stream& stream, const Level<Record>& level, std::uint32_t leaves);
template <class Record>
void writeRuns(gpu::Stream& stream, const Level<Record>& level, std::uint32_t runs);
template <class Record>
void reverseResult(gpu::Stream& stream, const Level<Record>& level, std::uint32_t stretches);

#define WEFT_INSTANTIATE_STEP(step)                                               \
    template void step(gpu::Stream&, const Level<std::uint32_t>&, std::uint32_t); \
    template void step(gpu::Stream&, const Level<std::uint64_t>&, std::uint32_t); \
    template void step(gpu::Stream&, const Level<Wide>&, std::uint32_t)

}  // namespace weft::sort
