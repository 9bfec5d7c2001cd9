#pragma once

#include <string_view>

#include "core/data/csv.hpp"

namespace weft::csv {

/// Judges by the start of `text`. Throws AmbiguousNumbers if its commas could as well be decimal marks.
char findSeparator(std::string_view text, DecimalMark mark);

}  // namespace weft::csv
