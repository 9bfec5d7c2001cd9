#pragma once

#include "core/sieve/backend.hpp"

namespace weft::sieve {

/// The batch of `covered`, from a list of all its primes. A stretch must hold fewer than 2^32 of them.
Batch tallyPrimes(std::span<const std::uint64_t> primes, Interval covered, const Request& request);

/// Appends the gaps between `primes` that are larger than the last of `records`.
void appendRecords(std::span<const std::uint64_t> primes, std::vector<Gap>& records);

/// Counts `times` more gaps of a size in Batch::gapCounts or its like.
inline void countGaps(std::vector<std::uint64_t>& gapCounts, std::uint64_t size, std::uint64_t times) {
    if (size / 2 >= gapCounts.size()) gapCounts.resize(size / 2 + 1);
    gapCounts[size / 2] += times;
}

}  // namespace weft::sieve
