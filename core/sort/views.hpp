#pragma once

// Tables that show a sort to people.

#include <vector>

#include "core/data/table.hpp"

namespace weft::sort {

/// Keys at the same evenly spaced positions, before and after sorting.
Table keysTable(CountCells positions, NumberCells before, NumberCells after);

/// Quicksorts a small array with `ways` - 1 pivots a step, and shows it after each level. As on the GPU,
/// pivots are evenly spaced in a sorted random sample, and keys equal to a pivot are set apart. `records`
/// need only be in the order of the keys.
Table quicksortTable(const std::vector<std::uint64_t>& records, std::size_t ways, std::uint64_t seed);

}  // namespace weft::sort
