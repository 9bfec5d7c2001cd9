#pragma once

#include <optional>

#include "core/sieve/backend.hpp"

namespace weft::sieve {

/// A range from `from` that is all but sure to hold `n` primes, unless it ends at 2^64 - 1.
Interval likelyRange(std::uint64_t from, std::uint64_t n);

/// The `n`-th prime that is at least `from`, counting from 1. Sieves until it gets there, or until `goOn`
/// returns false for what has been counted so far: a stretch that starts at `from` and falls short of `n`.
/// Throws BadInput if the primes below 2^64 run out.
std::optional<std::uint64_t> nthPrime(const Backend& backend, std::uint64_t from, std::uint64_t n,
                                      const std::function<bool(const Stretch& counted)>& goOn);

}  // namespace weft::sieve
