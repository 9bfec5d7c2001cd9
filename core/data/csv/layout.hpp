#pragma once

#include <vector>

#include "core/data/csv/heading.hpp"

namespace weft::csv {

/// Which rows are the table. The rest are titles, comments, totals, notes and other tables.
struct Layout {
    Heading heading;
    std::vector<const Row*> body;
};

/// `rows` is not empty. Of several tables, finds the longest.
Layout findLayout(const Rows& rows);

}  // namespace weft::csv
