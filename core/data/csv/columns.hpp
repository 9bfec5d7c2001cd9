#pragma once

#include "core/data/csv.hpp"
#include "core/data/csv/layout.hpp"

namespace weft::csv {

/// Adds the table's columns to `content`, and notes on what was assumed. Throws BadInput or AmbiguousNumbers.
void readColumns(const Layout& layout, char separator, DecimalMark mark, CsvContent& content,
                 const NumberVisitor& visit);

}  // namespace weft::csv
