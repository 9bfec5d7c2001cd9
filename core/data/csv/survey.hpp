#pragma once

#include <optional>
#include <vector>

#include "core/data/csv.hpp"
#include "core/data/csv/rows.hpp"

namespace weft::csv {

/// What one column's cells are. Each row here is the first of its kind, or null.
struct Survey {
    std::size_t column = 0;
    std::size_t numbers = 0;
    std::size_t texts = 0;
    std::size_t gaps = 0;     ///< written out, as n/a is
    std::size_t longest = 0;  ///< bytes
    const Row* byPoint = nullptr;
    const Row* byComma = nullptr;
    const Row* byEither = nullptr;

    [[nodiscard]] bool isText() const { return texts > numbers; }
    [[nodiscard]] bool isBlank() const { return numbers + texts + gaps == 0; }
};

std::vector<Survey> surveyColumns(const std::vector<const Row*>& body, std::size_t width);

/// The decimal mark for the numbers of `survey` that make sense with either. The user's word decides, then
/// the column's other numbers, then the other columns. Throws AmbiguousNumbers if nothing does.
char decimalMarkFor(const Survey& survey, const std::vector<Survey>& all, char separator, DecimalMark mark);

}  // namespace weft::csv
