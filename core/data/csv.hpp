#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/data/table.hpp"
#include "core/io/errors.hpp"

namespace weft {

// GCC takes a scoped name for one that hides the type Point.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
enum class DecimalMark { Detect, Point, Comma };  ///< of numbers that make sense with either
#pragma GCC diagnostic pop

/// Nothing in the file tells whether a number such as 1,250 has a decimal or a thousands mark.
class AmbiguousNumbers : public BadInput {
public:
    using BadInput::BadInput;
};

struct CsvContent {
    Table table;                     ///< named after the file; "Force (N)" gives a name and a unit
    std::vector<std::string> notes;  ///< what was skipped or assumed
};

/// Reads a table as people and spreadsheets save it. Throws BadInput, naming the file and the line.
CsvContent readCsv(const std::filesystem::path& file, DecimalMark mark = DecimalMark::Detect);

/// Writes atomically and exactly. A spreadsheet takes no text in it for a formula. Throws RunFailure.
void writeCsv(const std::filesystem::path& file, const Table& table);

}  // namespace weft
