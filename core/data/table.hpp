#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/data/plot.hpp"
#include "core/data/quantity.hpp"

namespace weft {

using NumberCells = std::vector<double>;  ///< NaN where nothing was measured
using CountCells = std::vector<std::uint64_t>;
using TextCells = std::vector<std::string>;

struct Column {
    Quantity quantity;
    std::variant<NumberCells, CountCells, TextCells> cells;

    [[nodiscard]] std::size_t size() const {
        return std::visit([](const auto& each) { return each.size(); }, cells);
    }
};

/// Columns of one length, with distinct names. A 2-D field is a table too, with a row for each cell.
struct Table {
    std::string name;
    std::vector<Column> columns;
    std::vector<Plot> plots;  ///< how its maker would show it; their traces name no source

    [[nodiscard]] std::size_t rowCount() const { return columns.empty() ? 0 : columns.front().size(); }
};

/// The table of a run's samples. Its first column is their abscissa.
inline constexpr const char* kSeriesTable = "series";

/// Gives `table` these columns. Those that it has keep their cells, and added ones have NaN so far.
void declareSeriesIn(Table& table, const Quantity& abscissa, const std::vector<Quantity>& series);
/// Ignores a sample that does not fit the declared series.
void addSample(Table& table, double abscissa, const std::vector<double>& values);

}  // namespace weft
