#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/data/table.hpp"
#include "core/io/errors.hpp"

namespace weft {

enum class DecimalMark { Detect, Dot, Comma };  ///< of numbers that make sense with either

/// Nothing in the file tells whether a number such as 1,250 has a decimal or a thousands mark.
class AmbiguousNumbers : public BadInput {
public:
    using BadInput::BadInput;
};

struct CsvContent {
    Table table;                     ///< named after the file; "Force (N)" gives a name and a unit
    std::vector<std::string> notes;  ///< what was skipped or assumed
};

/// Sees every cell of each column of numbers before it is rounded to a double. Columns count from 0. The text
/// is a number as from_chars spells it, "nan" for a gap, or else what the file has.
using NumberVisitor = std::function<void(std::size_t column, std::uint32_t line, std::string_view text)>;

/// Reads a table as people and spreadsheets save it. Throws BadInput, naming the file and the line.
CsvContent readCsv(const std::filesystem::path& file, DecimalMark mark = DecimalMark::Detect,
                   const NumberVisitor& visit = {});

/// Writes atomically and exactly. A spreadsheet takes no text in it for a formula. Throws RunFailure.
void writeCsv(const std::filesystem::path& file, const Table& table);

}  // namespace weft
