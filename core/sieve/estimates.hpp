#pragma once

#include <cstdint>

#include "core/sieve/interval.hpp"

// What theory says about primes. It sizes work and is drawn beside the results; no result comes from it.

namespace weft::sieve {

/// The largest number whose square is at most `number`.
std::uint32_t wholeRoot(std::uint64_t number);

/// Never less than the number of primes up to `limit`, and within 1% of it from a million on.
std::uint64_t primeCountBound(std::uint32_t limit);

/// How much li(x) and x / ln x grow over a range. Both count as 0 below 2, and for a range that starts
/// there or at 2 they are the functions themselves.
double growthOfLi(Interval range);
double growthOfXOverLog(Interval range);

}  // namespace weft::sieve
