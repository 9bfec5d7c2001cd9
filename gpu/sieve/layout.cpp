#include "gpu/sieve/layout.hpp"

#include <algorithm>

#include "core/sieve/estimates.hpp"
#include "gpu/sieve/kernels.hpp"

namespace weft::sieve {
namespace {

/// Keeps 32 times the largest prime that gets a thread within 31 bits.
constexpr std::uint64_t kLongestSegment = 1U << 25U;
static_assert(kLongestSegment <= kOffsetLimit);
/// Below this, a block's preparations outweigh its work.
constexpr std::uint64_t kShortSegment = 1U << 16U;
/// A wave is a segment for each multiprocessor, and takes from 0.1 to 0.5 ms.
constexpr std::uint64_t kWavesInBatch = 128;
constexpr std::uint64_t kMostResidueCounts = 1U << 22U;

// Where one way of marking gives way to the next, as measured on an H100. The optima are broad.
constexpr double kWarpShare = 0.5;           ///< of a segment's turns: two marks for each lane
constexpr double kThreadShare = 0.6;         ///< of its length: one mark in two segments
constexpr double kCacheShare = 0.5;          ///< of the L2 cache, for a window
constexpr std::uint64_t kWindowLengths = 2;  ///< a prime this large hits one window in eight

std::uint64_t longestSegment(const Card& card, const Request& request) {
    const std::uint64_t pairs =
        (card.sharedBytes - scratchBytes(request.depth, request.modulus)) / (2 * kRowBytes);
    return std::min(2 * pairs * kRowLength, kLongestSegment) - (kTurn - 1);
}

/// Evens the segments out so that the last wave is full.
std::uint64_t segmentLength(const Card& card, Interval range, std::uint64_t longest) {
    const std::uint64_t waves = range.span() / (longest * card.multiprocessors) + 1;
    const std::uint64_t even = range.span() / (waves * card.multiprocessors) + 1;
    return std::min(longest, std::max(even, kShortSegment));
}

}  // namespace

Layout layOut(const Card& card, const Request& request, std::uint64_t longestBatch) {
    const std::uint64_t length =
        segmentLength(card, request.range,
                      std::min({longestSegment(card, request), request.longestStretch,
                                longestBatch / card.multiprocessors}));
    Layout layout;
    layout.segmentLength = length;
    layout.rows = 2 * ((kTurn - 1 + length - 1) / (2 * kRowLength) + 1);
    layout.warpLimit = layout.rows * kLanes * kWarpShare;
    layout.threadLimit = length * kThreadShare;
    layout.windowRows = card.cacheBytes * kCacheShare / kRowBytes + 1;
    layout.windowLimit = std::min<std::uint64_t>(kWindowLengths * layout.windowRows * kRowLength, UINT32_MAX);

    if (wholeRoot(request.range.last) > layout.threadLimit)
        longestBatch = std::min(longestBatch, kLongestFarWindow - kTurn);
    const std::uint64_t wave = std::min(card.multiprocessors, longestBatch / length);
    const std::uint64_t waves = std::min(kWavesInBatch, longestBatch / (length * wave));
    layout.batchSegments =
        std::min({waves * wave, kMostResidueCounts / request.modulus, request.range.span() / length + 1});
    return layout;
}

}  // namespace weft::sieve
