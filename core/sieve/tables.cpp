#include "core/sieve/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/sieve/estimates.hpp"

namespace weft::sieve {
namespace {

/// More lines than this cannot be told apart.
constexpr std::size_t kMostRunners = 12;

template <class Cells, class Row, class Read>
Column columnOf(const std::string& name, const std::vector<Row>& rows, Read read) {
    Cells cells;
    cells.reserve(rows.size());
    for (const Row& row : rows) cells.push_back(std::invoke(read, row));
    return {{name}, std::move(cells)};
}

Plot& addPlot(Table& table, const std::string& name, PlotStyle style, const std::string& x,
              const std::vector<std::string>& ys) {
    Plot plot{.name = name, .style = style};
    for (const std::string& y : ys) plot.traces.push_back({.table = table.name, .x = x, .y = y});
    plot.legend = ys.size() > 1;
    return table.plots.emplace_back(std::move(plot));
}

/// Starts a table with a row for each checkpoint. Its last column so far is the one to plot against: far
/// out, an axis could not tell the numbers of a narrow range apart.
Table alongRange(const std::string& name, Interval range, const std::vector<Checkpoint>& points) {
    Table table{name, {columnOf<CountCells>("x", points, &Checkpoint::at)}};
    if (range.span() < range.first / 1000) {
        table.columns.push_back(columnOf<CountCells>(
            "x − from", points, [&](const Checkpoint& point) { return point.at - range.first; }));
    }
    return table;
}

Table countTable(Interval range, const std::vector<Checkpoint>& points) {
    Table table = alongRange("prime_count", range, points);
    const std::string x = table.columns.back().quantity.name;
    table.columns.push_back(columnOf<CountCells>("π(x)", points, &Checkpoint::count));
    const auto addEstimate = [&](const std::string& name, double (*growth)(Interval)) {
        const auto estimate = [&](const Checkpoint& point) { return growth({range.first, point.at}); };
        table.columns.push_back(columnOf<NumberCells>(name, points, estimate));
        table.columns.push_back(columnOf<NumberCells>(name + " − π(x)", points, [&](const Checkpoint& point) {
            return estimate(point) - static_cast<double>(point.count);
        }));
    };
    addEstimate("li(x)", growthOfLi);
    addEstimate("x/ln x", growthOfXOverLog);
    const std::string label =
        range.first <= 2 ? "primes up to x" : fmt::format("primes from {} to x", range.first);
    addPlot(table, "Prime count", PlotStyle::Line, x, {"π(x)", "li(x)", "x/ln x"}).y.label = label;
    addPlot(table, "Error of li(x)", PlotStyle::Line, x, {"li(x) − π(x)"});
    addPlot(table, "Error of x/ln x", PlotStyle::Line, x, {"x/ln x − π(x)"});
    return table;
}

Table gapTable(const std::vector<std::uint64_t>& gapCounts) {
    CountCells sizes;
    CountCells counts;
    for (std::size_t half = 0; half < gapCounts.size(); ++half) {
        if (gapCounts[half] == 0) continue;
        sizes.push_back(std::max<std::uint64_t>(2 * half, 1));
        counts.push_back(gapCounts[half]);
    }
    Table table{"gaps", {{{"gap"}, sizes}, {{"count"}, counts}}};
    addPlot(table, "Gaps", PlotStyle::Histogram, "gap", {"count"}).y.logarithmic = true;
    return table;
}

Table recordTable(Interval range, const std::vector<Gap>& records) {
    const auto merit = [](const Gap& gap) { return static_cast<double>(gap.size) / std::log(gap.after); };
    const auto place = [&](const Gap& gap) { return gap.after - range.first + 1; };
    Table table{
        "record_gaps",
        {columnOf<CountCells>("after", records, &Gap::after),
         columnOf<CountCells>("gap", records, &Gap::size), columnOf<NumberCells>("merit", records, merit)}};
    const char* x = range.first > 2 ? "place in range" : "after";
    if (range.first > 2) table.columns.push_back(columnOf<CountCells>(x, records, place));
    addPlot(table, "Record gaps", PlotStyle::Scatter, x, {"gap"}).x.logarithmic = true;
    return table;
}

Table residueTable(const std::vector<std::uint64_t>& counts) {
    CountCells residues(counts.size());
    std::iota(residues.begin(), residues.end(), 0);
    return {"residues", {{{"residue"}, residues}, {{"count"}, counts}}};
}

/// Only classes that are prime to the modulus hold more than one prime.
Table raceTable(Interval range, const std::vector<Checkpoint>& points, std::size_t modulus) {
    std::vector<std::size_t> runners;
    for (std::size_t residue = 0; residue < modulus; ++residue) {
        if (std::gcd(residue, modulus) == 1) runners.push_back(residue);
    }
    Table table = alongRange("race", range, points);
    const std::string x = table.columns.back().quantity.name;
    std::vector<std::string> names;
    for (const std::size_t runner : std::span(runners).first(std::min(runners.size(), kMostRunners))) {
        names.push_back(fmt::format("{} mod {}", runner, modulus));
        table.columns.push_back(columnOf<NumberCells>(names.back(), points, [&](const Checkpoint& point) {
            std::int64_t lead = 0;
            for (const std::size_t other : runners) lead += point.residues[runner] - point.residues[other];
            return static_cast<double>(lead) / static_cast<double>(runners.size());
        }));
    }
    addPlot(table, "Prime race", PlotStyle::Line, x, names).y.label = "lead over mean";
    return table;
}

}  // namespace

std::vector<Table> tablesOf(const Totals& totals) {
    const std::vector<Checkpoint> points = totals.checkpoints();
    const Interval range = totals.covered();
    if (totals.depth() != Depth::Detail) return {countTable(range, points)};
    return {countTable(range, points), gapTable(totals.gapCounts()), recordTable(range, totals.records()),
            residueTable(totals.residues()), raceTable(range, points, totals.residues().size())};
}

Table ulamSpiral(const Backend& backend, Interval range, std::uint32_t side) {
    if (range.first == 0 && range.last > 0) range.first = 1;
    side = wholeRoot(range.head(std::uint64_t{side} * side).span() + 1);
    const std::uint64_t cells = std::uint64_t{side} * side;
    CountCells isPrime(cells);
    backend.list({range.head(cells)}, [&](std::span<const std::uint64_t> primes, Interval /*covered*/) {
        for (const std::uint64_t prime : primes) isPrime[prime - range.first] = 1;
        return true;
    });

    CountCells numbers(cells);
    std::iota(numbers.begin(), numbers.end(), range.first);
    NumberCells xs{0};
    NumberCells ys{0};
    // Right, up, left, down; every second leg is one longer.
    constexpr std::array<double, 4> kCosines{1, 0, -1, 0};
    for (std::size_t leg = 0; xs.size() < cells; ++leg) {
        for (std::size_t step = 0; step <= leg / 2 && xs.size() < cells; ++step) {
            xs.push_back(xs.back() + kCosines[leg % 4]);
            ys.push_back(ys.back() + kCosines[(leg + 3) % 4]);
        }
    }
    Table table{"ulam_spiral", {{{"x"}, xs}, {{"y"}, ys}, {{"number"}, numbers}, {{"prime"}, isPrime}}};
    Plot& plot = addPlot(table, "Ulam spiral", PlotStyle::HeatMap, "x", {"y"});
    plot.traces[0].value = "prime";
    plot.paper.height = 100;
    return table;
}

}  // namespace weft::sieve
