#pragma once

#include "core/data/table.hpp"
#include "core/sieve/totals.hpp"

namespace weft::sieve {

/// The count of primes, and at Depth::Detail the gaps, record gaps, residue classes and their race.
std::vector<Table> tablesOf(const Totals& totals);

/// The first numbers of `range` that fill a square of at most `side` cells a side. It leaves out 0.
Table ulamSpiral(const Backend& backend, Interval range, std::uint32_t side);

}  // namespace weft::sieve
