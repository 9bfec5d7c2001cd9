#include "core/cli/series_difference.hpp"

#include <algorithm>
#include <cmath>

#include "core/experiment/json.hpp"

namespace weft::cli {
namespace {

/// For a value that only one of the two has.
constexpr double kUtterlyDifferent = 1;

const NumberCells* cellsNamed(const Table& table, const std::string& name) {
    for (const Column& column : table.columns) {
        if (column.quantity.name == name) return std::get_if<NumberCells>(&column.cells);
    }
    return nullptr;
}

double relativeDifference(const NumberCells& stored, const NumberCells& again) {
    double largest = 0;
    double scale = 0;
    for (std::size_t row = 0; row < std::min(stored.size(), again.size()); ++row) {
        const double a = stored[row];
        const double b = again[row];
        if (std::isfinite(a) && std::isfinite(b)) {
            largest = std::max(largest, std::abs(a - b));
            scale = std::max({scale, std::abs(a), std::abs(b)});
        } else if (a != b && !(std::isnan(a) && std::isnan(b))) {
            return kUtterlyDifferent;
        }
    }
    return largest > 0 ? largest / scale : 0;
}

}  // namespace

Json seriesDifference(const Table& stored, const Table& again) {
    double largest = 0;
    std::string where;
    for (const Column& column : stored.columns) {
        const auto* before = std::get_if<NumberCells>(&column.cells);
        const NumberCells* now = cellsNamed(again, column.quantity.name);
        const double difference =
            before != nullptr && now != nullptr ? relativeDifference(*before, *now) : kUtterlyDifferent;
        if (difference <= largest) continue;
        largest = difference;
        where = column.quantity.name;
    }
    Json report{{"identical", largest == 0 && stored.rowCount() == again.rowCount()},
                {"rows", again.rowCount()},
                {"stored_rows", stored.rowCount()},
                {"largest_difference", largest}};
    if (largest > 0) report["in"] = where;
    return report;
}

}  // namespace weft::cli
