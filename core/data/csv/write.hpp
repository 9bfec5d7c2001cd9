#pragma once

#include <string>

#include "core/data/table.hpp"

// The parts of `writeCsv`, for a writer that streams its rows.

namespace weft::csv {

/// The line of titles. If the table is not all ASCII, it starts with the byte order mark that Excel needs.
std::string headerLine(const Table& table);

/// The shortest digits that read back exactly, or nan.
void appendCell(std::string& line, double number);
void appendCell(std::string& line, std::uint64_t count);
void appendCell(std::string& line, const std::string& text);

}  // namespace weft::csv
