#pragma once

#include <cmath>
#include <random>

#include "ui/plots/plot_sources.hpp"

namespace weft::ui::test {

inline PlotSource sourceWith(const std::string& id, Table table, bool measured = false) {
    return {id, id, measured, makeResults({std::make_shared<Table>(std::move(table))})};
}

/// Adds the samples of a frictionless spring up to `until` seconds, a hundred a second.
inline void swing(Table& series, double energy, double until) {
    declareSeriesIn(series, {"time", "s"},
                    {{"kinetic", "J", "energy"}, {"stretch", "J", "energy"}, {"position", "m"}});
    for (std::size_t row = series.rowCount(); static_cast<double>(row) <= 100 * until; ++row) {
        const double time = static_cast<double>(row) / 100;
        addSample(
            series, time,
            {energy * std::pow(std::sin(time), 2), energy * std::pow(std::cos(time), 2), std::cos(time)});
    }
}

inline PlotSource springRun(const std::string& id, double energy = 1) {
    Table series;
    swing(series, energy, 2);
    return sourceWith(id, std::move(series));
}

/// A table "t" with the columns "x" and "y".
inline Table pairs(NumberCells x, NumberCells y) {
    return {"t", {{{"x"}, std::move(x)}, {{"y"}, std::move(y)}}};
}

/// Of the table of `pairs` in the runs on show.
inline Plot plotOfPairs(PlotStyle style) {
    return {.id = "plot-1",
            .name = "Pairs",
            .style = style,
            .traces = {{"", "t", "x", style == PlotStyle::Histogram ? "" : "y"}}};
}

inline PlotSources showing(const std::vector<PlotSource>& runs) {
    return {runs, runs};
}

/// From the standard normal distribution.
inline NumberCells noise(std::size_t count, unsigned seed) {
    std::mt19937_64 random(seed);
    std::normal_distribution<double> normal;
    NumberCells cells(count);
    for (double& each : cells) each = normal(random);
    return cells;
}

inline NumberCells ramp(std::size_t count) {
    NumberCells cells(count);
    for (std::size_t row = 0; row < count; ++row) cells[row] = static_cast<double>(row);
    return cells;
}

}  // namespace weft::ui::test
