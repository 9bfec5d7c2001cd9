#pragma once

#include "core/sort/key_source.hpp"

// Without a type, keys are the first of i64, u64 and f64 that holds them all. Both throw BadInput, with the
// line.

namespace weft::sort {

/// Every number of the text, however many a line has.
KeySource keysOfText(const KeyFile& file);
/// By default, the first column of numbers. A gap is a NaN, so that keys keep the order of their rows.
KeySource keysOfColumn(const KeyFile& file);

}  // namespace weft::sort
