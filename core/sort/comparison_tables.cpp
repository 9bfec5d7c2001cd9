#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/experiment/json.hpp"
#include "core/sort/comparison.hpp"

namespace weft::sort {
namespace {

const char* nameOf(Distribution distribution) {
    return kDistributionNames.at(static_cast<std::size_t>(distribution));
}

/// To a tenth of a microsecond, which is finer than a GPU's events.
double milliseconds(double seconds) {
    return std::round(seconds * 1e7) / 1e4;
}

Table timingsTable(const std::vector<Measurement>& measurements) {
    TextCells distributions;
    CountCells counts;
    TextCells names;
    NumberCells medians;
    NumberCells least;
    NumberCells most;
    for (const Measurement& measurement : measurements) {
        for (const Spread& spread : measurement.spreads) {
            distributions.emplace_back(nameOf(measurement.distribution));
            counts.push_back(measurement.count);
            names.push_back(spread.name);
            medians.push_back(milliseconds(spread.median));
            least.push_back(milliseconds(spread.least));
            most.push_back(milliseconds(spread.most));
        }
    }
    return {"timings",
            {{{"distribution"}, distributions},
             {{"keys"}, counts},
             {{"algorithm"}, names},
             {{"median", "ms"}, medians},
             {{"least", "ms"}, least},
             {{"most", "ms"}, most}}};
}

/// A row for each measurement, and a curve for each algorithm. Those with transfers get a plot of their own.
Table speedTable(const std::string& name, Column abscissa, const std::vector<const Measurement*>& rows,
                 Plot plot) {
    Table table{name, {std::move(abscissa)}};
    plot.y = {"keys a second", true};
    Plot withTransfers = plot;
    withTransfers.name += ", with transfers";
    bool anyTransfers = false;
    for (const Spread& curve : rows.front()->spreads) {
        NumberCells speeds;
        for (const Measurement* row : rows) {
            const auto found = std::find_if(row->spreads.begin(), row->spreads.end(),
                                            [&](const Spread& spread) { return spread.name == curve.name; });
            speeds.push_back(found == row->spreads.end() ? NAN
                                                         : static_cast<double>(row->count) / found->median);
        }
        table.columns.push_back({{curve.name, "1/s"}, std::move(speeds)});
        const Trace trace{
            .table = name, .x = table.columns.front().quantity.name, .y = curve.name, .label = curve.name};
        if (curve.scope != Scope::WithTransfers) plot.traces.push_back(trace);
        if (curve.scope != Scope::OnDevice) withTransfers.traces.push_back(trace);
        anyTransfers |= curve.scope == Scope::WithTransfers;
    }
    table.plots.push_back(plot);
    if (anyTransfers) table.plots.push_back(withTransfers);
    return table;
}

}  // namespace

std::vector<Table> comparisonTables(const std::vector<Measurement>& measurements, const Recipe& recipe) {
    std::vector<const Measurement*> bySize;
    std::vector<const Measurement*> byDistribution;
    CountCells counts;
    TextCells distributions;
    for (const Measurement& measurement : measurements) {
        if (measurement.distribution == recipe.distribution) {
            bySize.push_back(&measurement);
            counts.push_back(measurement.count);
        }
        if (measurement.count == recipe.count) {
            byDistribution.push_back(&measurement);
            distributions.emplace_back(nameOf(measurement.distribution));
        }
    }
    std::vector<Table> tables;
    if (!bySize.empty()) {
        tables.push_back(speedTable("sizes", {{"keys"}, counts}, bySize,
                                    {.name = "Speed by size", .x = {.logarithmic = true}}));
    }
    if (byDistribution.size() > 1) {
        tables.push_back(speedTable("distributions", {{"distribution"}, distributions}, byDistribution,
                                    {.name = "Speed by distribution", .style = PlotStyle::Scatter}));
    }
    tables.push_back(timingsTable(measurements));
    return tables;
}

Json mediansOf(const Measurement& measurement) {
    Json medians = Json::object();
    for (const Spread& spread : measurement.spreads) medians[spread.name] = milliseconds(spread.median);
    return medians;
}

std::string describe(const Measurement& measurement) {
    std::vector<std::string> times;
    times.reserve(measurement.spreads.size());
    for (const Spread& spread : measurement.spreads) {
        times.push_back(fmt::format("{} {:.4g} ({:.4g} to {:.4g})", spread.name, milliseconds(spread.median),
                                    milliseconds(spread.least), milliseconds(spread.most)));
    }
    return fmt::format("{} {} keys, ms: {}", measurement.count, nameOf(measurement.distribution),
                       fmt::join(times, ", "));
}

}  // namespace weft::sort
