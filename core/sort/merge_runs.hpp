#pragma once

#include "core/sort/backend.hpp"

namespace weft::sort {

/// Merges sorted runs of `length` records, the last of which may be shorter, on all cores.
void mergeRuns(Records records, std::size_t length, const Progress& progress);

}  // namespace weft::sort
