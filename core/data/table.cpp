#include "core/data/table.hpp"

#include <limits>

namespace weft {

void declareSeriesIn(Table& table, const Quantity& abscissa, const std::vector<Quantity>& series) {
    const Column unmeasured{{}, NumberCells(table.rowCount(), std::numeric_limits<double>::quiet_NaN())};
    table.name = kSeriesTable;
    table.columns.resize(1 + series.size(), unmeasured);
    table.columns.front().quantity = abscissa;
    for (std::size_t i = 0; i < series.size(); ++i) table.columns[1 + i].quantity = series[i];
}

void addSample(Table& table, double abscissa, const std::vector<double>& values) {
    if (table.columns.size() != 1 + values.size()) return;
    std::get<NumberCells>(table.columns.front().cells).push_back(abscissa);
    for (std::size_t i = 0; i < values.size(); ++i)
        std::get<NumberCells>(table.columns[1 + i].cells).push_back(values[i]);
}

}  // namespace weft
