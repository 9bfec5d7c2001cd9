#include "core/data/csv/write.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>

#include "core/data/csv.hpp"
#include "core/data/csv/cell.hpp"
#include "core/data/unicode.hpp"
#include "core/io/atomic_file.hpp"

namespace weft {
namespace csv {
namespace {

void appendTitle(std::string& line, const Column& column) {
    const Quantity& quantity = column.quantity;
    const std::string title = quantity.name + (quantity.unit.empty() ? "" : " (" + quantity.unit + ")");
    // Excel takes a file that starts with a bare ID for another format.
    const bool startsOddly =
        title.find_first_of("#%/") == 0 || title.starts_with("ID") || needsApostrophe(title);
    const bool isPlain = !startsOddly && title.find_first_of(",;|\"\t\r\n") == std::string::npos &&
                         !std::holds_alternative<TextCells>(column.cells);
    if (isPlain) {
        line += title;
    } else {
        appendCell(line, title);
    }
}

bool hasOnlyAscii(const Column& column) {
    const auto* texts = std::get_if<TextCells>(&column.cells);
    return isAscii(column.quantity.name) && isAscii(column.quantity.unit) &&
           (texts == nullptr || std::all_of(texts->begin(), texts->end(), isAscii));
}

}  // namespace

void appendCell(std::string& line, std::uint64_t count) {
    line += std::to_string(count);
}

void appendCell(std::string& line, const std::string& text) {
    line += needsApostrophe(text) ? "\"'" : "\"";
    for (const char letter : text) line.append(letter == '"' ? 2 : 1, letter);
    line += '"';
}

void appendCell(std::string& line, double number) {
    std::array<char, 32> digits{};
    line.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"),
                                              std::isnan(number) ? std::abs(number) : number));
}

std::string headerLine(const Table& table) {
    std::string line = std::all_of(table.columns.begin(), table.columns.end(), hasOnlyAscii) ? "" : "\uFEFF";
    for (const Column& column : table.columns) {
        if (&column != table.columns.data()) line += ',';
        appendTitle(line, column);
    }
    return line + '\n';
}

}  // namespace csv

void writeCsv(const std::filesystem::path& file, const Table& table) {
    AtomicFile writer(file);
    writer.write(csv::headerLine(table));
    std::string line;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        line.clear();
        for (const Column& column : table.columns) {
            std::visit([&](const auto& cells) { csv::appendCell(line, cells.at(row)); }, column.cells);
            line += ',';
        }
        line.back() = '\n';
        writer.write(line);
    }
    writer.commit();
}

}  // namespace weft
