#pragma once

#include "core/data/table.hpp"
#include "core/experiment/json_fwd.hpp"

namespace weft::cli {

/// How far a rerun's series lie from those stored, row by row: "identical", "rows", "stored_rows", and the
/// "largest_difference" as a fraction of its column's largest magnitude, with the column that it is "in".
Json seriesDifference(const Table& stored, const Table& again);

}  // namespace weft::cli
