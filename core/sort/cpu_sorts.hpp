#pragma once

#include "core/sort/backend.hpp"

namespace weft::sort {

/// On all cores. See Backend::sort.
void sortOnCpu(Records records, bool indexed, Algorithm algorithm, const Progress& progress);

// On one core.
void sortByVqsort(Records records);
void sortByStandardLibrary(Records records);

}  // namespace weft::sort
