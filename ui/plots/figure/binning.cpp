#include "ui/plots/figure/binning.hpp"

#include <unordered_set>

#include "ui/plots/figure/ticks.hpp"

namespace weft::ui {
namespace {

constexpr std::size_t kLongestLattice = 4096;
constexpr std::size_t kFewValues = 100;
constexpr double kMostChosenBins = 200;
constexpr std::size_t kSampleSize = 10'000;  // for quartiles

/// Sorted, or none if there are more than `most`.
std::vector<double> distinctPlaces(const std::vector<const Places*>& columns, std::size_t most) {
    std::unordered_set<double> seen;
    for (const Places* column : columns) {
        double last = kNowhere;
        for (const double place : column->rows) {
            if (place == last || std::isnan(place)) continue;
            seen.insert(last = place);
            if (seen.size() > most) return {};
        }
    }
    std::vector<double> sorted(seen.begin(), seen.end());
    std::sort(sorted.begin(), sorted.end());
    return sorted;
}

Bins evenBins(double start, double width, std::size_t count, bool discrete = false) {
    Bins bins{.discrete = discrete};
    for (std::size_t i = 0; i <= count; ++i) bins.edges.push_back(start + static_cast<double>(i) * width);
    return bins;
}

Bins binsOver(Span span, std::size_t count) {
    if (!span.drawable()) {
        const double width = std::max(1.0, 1e-6 * std::abs(span.low));
        return evenBins(span.low - width / 2, width, 1, true);
    }
    Bins bins = evenBins(span.low, span.size() / static_cast<double>(count), count);
    bins.edges.back() = span.high;
    return bins;
}

/// The step of a regular grid that holds all the values, or 0.
double gridStep(const std::vector<double>& distinct) {
    if (distinct.size() < 2) return 0;
    double step = distinct[1] - distinct[0];
    for (std::size_t i = 2; i < distinct.size(); ++i) step = std::min(step, distinct[i] - distinct[i - 1]);
    const auto onGrid = [&](double place) {
        return std::abs(std::remainder(place - distinct[0], step)) < step / 50;
    };
    return std::all_of(distinct.begin(), distinct.end(), onGrid) ? step : 0;
}

Bins cellsAround(const std::vector<double>& middles) {
    if (middles.size() == 1) return binsOver({middles[0], middles[0]}, 1);
    Bins bins{{middles[0] - (middles[1] - middles[0]) / 2}, true};
    for (std::size_t i = 1; i < middles.size(); ++i) bins.edges.push_back((middles[i - 1] + middles[i]) / 2);
    bins.edges.push_back(2 * middles.back() - bins.edges.back());
    return bins;
}

Bins roundBins(const Places& longest, Span span, double step) {
    std::vector<double> sample;
    const std::size_t stride = longest.rows.size() / kSampleSize | 1;
    for (std::size_t row = 0; row < longest.rows.size(); row += stride) {
        if (!std::isnan(longest.rows[row])) sample.push_back(longest.rows[row]);
    }
    std::sort(sample.begin(), sample.end());
    const auto rows = static_cast<double>(longest.rows.size());
    const double spread = sample.empty() ? 0 : sample[sample.size() * 3 / 4] - sample[sample.size() / 4];
    const double advised = spread > 0 ? 2 * spread / std::cbrt(rows) : span.size() / std::sqrt(rows);
    double width = roundStep(std::max(0.7 * advised, span.size() / kMostChosenBins));
    double start = std::min(span.low, std::floor(span.low / width) * width);
    if (step > 0) {  // or else some bins would hold one more of the grid's values than their neighbours
        width = std::ceil(width / step - 1e-6) * step;
        start = span.low - step / 2;
    }
    Bins bins = evenBins(start, width, static_cast<std::size_t>(std::ceil((span.high - start) / width)));
    bins.edges.back() = std::max(bins.edges.back(), span.high);
    return bins;
}

}  // namespace

std::size_t Bins::find(double place) const {
    const Span all = span();
    if (!all.holds(place)) return count();
    const auto guess =
        static_cast<std::size_t>((place - all.low) / all.size() * static_cast<double>(count()));
    if (guess < count() && place >= edges[guess] && place < edges[guess + 1]) return guess;
    return std::upper_bound(edges.begin(), edges.end() - 1, place) - edges.begin() - 1;
}

Bins histogramBins(const std::vector<const Places*>& columns, std::uint32_t wanted, bool tallied) {
    Span span;
    const Places* longest = nullptr;
    for (const Places* column : columns) {
        if (column->span.empty()) continue;
        span.take(column->span.low);
        span.take(column->span.high);
        if (longest == nullptr || column->rows.size() > longest->rows.size()) longest = column;
    }
    if (longest == nullptr) return {};
    if (wanted > 0 || !span.drawable()) return binsOver(span, std::min(wanted, kMostBins));

    const std::vector<double> distinct = distinctPlaces(columns, kLongestLattice);
    const double step = gridStep(distinct);
    if (step > 0 && span.size() / step < static_cast<double>(tallied ? kLongestLattice : kFewValues))
        return evenBins(span.low - step / 2, step, std::lround(span.size() / step) + 1, true);
    if (tallied && distinct.size() == longest->rows.size() && distinct.size() <= kFewValues)
        return cellsAround(distinct);
    return roundBins(*longest, span, step);
}

std::vector<double> tally(const Bins& bins, const Places& column, const Places* weights) {
    std::vector<double> sums(bins.count() + 1);  // the last takes the rows that are in no bin
    for (std::size_t row = 0; row < column.rows.size(); ++row) {
        const double weight = weights != nullptr ? weights->rows[row] : 1;
        if (!std::isnan(weight)) sums[bins.find(column.rows[row])] += weight;
    }
    sums.pop_back();
    return sums;
}

HeatCells fieldOf(const Places& x, const Places& y, const Places* values, std::uint32_t wanted) {
    if (x.span.empty() || y.span.empty()) return {};
    const std::size_t rows = x.rows.size();
    const std::vector<double> across = distinctPlaces({&x}, wanted == 0 ? kLongestLattice : 0);
    const std::vector<double> up = distinctPlaces({&y}, across.empty() ? 0 : kLongestLattice);
    // A lattice may have holes, but scattered rows share no coordinates.
    const std::size_t nodes = across.size() * up.size();
    const bool shared = rows >= 2 * std::max(across.size(), up.size());
    const bool lattice = nodes > 0 && (2 * nodes <= 3 * rows || (shared && nodes <= 20 * rows));
    const std::size_t count = wanted > 0 ? std::min(wanted, kMostBins)
                                         : std::clamp<std::size_t>(std::lround(std::sqrt(rows) / 3), 8, 256);
    HeatCells field = lattice ? HeatCells{cellsAround(across), cellsAround(up)}
                              : HeatCells{binsOver(x.span, count), binsOver(y.span, count)};

    field.cells.resize(field.x.count() * field.y.count());
    std::vector<std::uint32_t> counts(field.cells.size());
    for (std::size_t row = 0; row < rows; ++row) {
        const double value = values != nullptr ? values->rows[row] : 1;
        if (std::isnan(x.rows[row] + y.rows[row] + value)) continue;
        const std::size_t i = field.x.find(x.rows[row]);
        const std::size_t j = field.y.find(y.rows[row]);
        if (i == field.x.count() || j == field.y.count()) continue;
        field.cells[j * field.x.count() + i] += value;
        ++counts[j * field.x.count() + i];
    }
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        if (counts[cell] == 0) field.cells[cell] = kNowhere;
        if (counts[cell] > 1 && values != nullptr) field.cells[cell] /= counts[cell];
    }
    return field;
}

}  // namespace weft::ui
