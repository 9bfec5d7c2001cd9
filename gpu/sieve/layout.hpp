#pragma once

#include "core/sieve/backend.hpp"

namespace weft::sieve {

/// What the sieve sizes itself by.
struct Card {
    std::uint64_t multiprocessors = 0;
    std::uint64_t sharedBytes = 0;  ///< for a block
    std::uint64_t cacheBytes = 0;   ///< L2
};

/// How a request is cut up for a card, and how primes of each size mark their multiples.
struct Layout {
    std::uint32_t segmentLength = 0;  ///< numbers
    std::uint32_t rows = 0;           ///< that hold a segment, wherever in a turn it starts
    std::uint32_t batchSegments = 0;  ///< the most in one launch
    std::uint32_t warpLimit = 0;      ///< primes up to about this get a warp each
    std::uint32_t threadLimit = 0;    ///< then a thread each; larger ones mark global memory
    std::uint64_t windowRows = 0;     ///< of those marks that stay in the cache
    std::uint32_t windowLimit = 0;    ///< primes up to about this mark one such window at a time

    [[nodiscard]] std::uint64_t batchLength() const { return std::uint64_t{segmentLength} * batchSegments; }
};

/// A batch has at most `longestBatch` numbers.
Layout layOut(const Card& card, const Request& request, std::uint64_t longestBatch = UINT64_MAX);

}  // namespace weft::sieve
