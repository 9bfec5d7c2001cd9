#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/csv/rows.hpp"

namespace weft::csv {

/// What a typical row of data looks like.
struct Pattern {
    char separator = ',';
    std::vector<std::size_t> numberColumns;
    std::size_t width = 0;  ///< up to its last filled cell
    bool hasQuotedLabel = false;
};

/// The rows that name the columns.
struct Heading {
    const Row* nameRow = nullptr;  ///< null if the table has none
    const Row* unitRow = nullptr;
    std::vector<std::string> titles;  ///< [column], empty ones included
    std::vector<std::string> units;   ///< [column], or empty
    bool isComplete = false;          ///< every column of numbers has a title
};

/// Takes `row` for the names, if it has enough of them.
std::optional<Heading> headingOf(const Row& row, const Pattern& pattern);

bool isUnitRow(const Row& row, const Pattern& pattern);

/// `above` has the rows of words and the comments over the data, nearest first.
Heading findHeading(const std::vector<const Row*>& above, const Pattern& pattern);

}  // namespace weft::csv
