#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

#include "tests/ui/plots/sample_runs.hpp"
#include "ui/plots/figure/binning.hpp"
#include "ui/plots/figure/thinning.hpp"
#include "ui/plots/figure/ticks.hpp"
#include "ui/plots/figure/units.hpp"

namespace weft::ui::test {
namespace {

using testing::DoubleEq;
using testing::Each;
using testing::ElementsAre;
using testing::IsNan;
using testing::Optional;

Places placesOf(std::vector<double> rows) {
    Places places{std::move(rows)};
    for (const double each : places.rows) places.span.take(each);
    return places;
}

TEST(Units, ConvertBetweenThoseOfOneDimension) {
    const std::vector<std::tuple<const char*, const char*, double>> known{
        {"mm", "m", 1e-3},       {"ms", "s", 1e-3},
        {"J", "mJ", 1e3},        {"µm", "mm", 1e-3},
        {"min", "s", 60},        {"km/h", "m/s", 1 / 3.6},
        {"g/cm²", "kg/m^2", 10}, {"N·m", "J", 1},
        {"N/mm2", "MPa", 1},     {"1/ms", "Hz", 1e3},
        {"m s⁻¹", "mm/s", 1e3},  {"in", "mm", 25.4},
        {"apples", "apples", 1}, {"°", "rad", std::numbers::pi / 180}};
    for (const auto& [from, to, factor] : known)
        EXPECT_THAT(conversionFactor(from, to), Optional(DoubleEq(factor))) << from << " to " << to;
}

TEST(Units, RefuseUnlikeAndUnknownOnes) {
    const std::vector<std::pair<const char*, const char*>> unlike{
        {"N", "J"}, {"m/s", "ms"}, {"", "m"}, {"%", ""}, {"°C", "K"}, {"m", "m²"}, {"m-", "m"}};
    for (const auto& [from, to] : unlike) EXPECT_FALSE(conversionFactor(from, to)) << from << " to " << to;
}

TEST(Ticks, AreRoundAndShareTheirDecimals) {
    const Ticks ticks = ticksFor({"Height", "m"}, {-0.52, 1.01}, 4);
    EXPECT_THAT(ticks.labels, ElementsAre("−0.5", "0.0", "0.5", "1.0"));
    EXPECT_EQ(ticks.title, "Height (m)");
}

TEST(Ticks, MoveWhatTheyShareIntoTheTitle) {
    const Ticks large = ticksFor({"n"}, {0, 3e6}, 3);
    EXPECT_THAT(large.labels, ElementsAre("0", "1", "2", "3"));
    EXPECT_EQ(large.title, "n (×10⁶)");
    const Ticks small = ticksFor({"Energy", "J"}, {0, 4e-5}, 2);
    EXPECT_THAT(small.labels, ElementsAre("0", "20", "40"));
    EXPECT_EQ(small.title, "Energy (10⁻⁶ J)");
    const Ticks narrow = ticksFor({"n"}, {1e12, 1e12 + 200}, 2);
    EXPECT_THAT(narrow.labels, ElementsAre("0", "100", "200"));
    EXPECT_EQ(narrow.title, "n − 1000000000000");
}

TEST(Ticks, OfALogarithmicAxisSuitItsDecades) {
    const Axis axis{.logarithmic = true};
    EXPECT_THAT(ticksFor(axis, {-6, 6}, 3).labels, ElementsAre("10⁻⁶", "10⁻³", "10⁰", "10³", "10⁶"));
    EXPECT_THAT(ticksFor(axis, {-1, 2}, 5).labels, ElementsAre("0.1", "1", "10", "100"));
    EXPECT_THAT(ticksFor(axis, {0, 1.4}, 5).labels, ElementsAre("1", "2", "5", "10", "20"));
    EXPECT_THAT(ticksFor(axis, {std::log10(2.9), std::log10(5.1)}, 3).labels, ElementsAre("3", "4", "5"));
}

TEST(Ticks, AreDistinctAndInViewForAnySpan) {
    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> uniform(-1, 1);
    for (int i = 0; i < 5000; ++i) {
        const Axis axis{.logarithmic = i % 2 == 0};
        const double low = uniform(random) * (axis.logarithmic ? 30 : std::pow(10, 30 * uniform(random)));
        const Span span{low, low + std::abs(low) * std::pow(10, 6 * uniform(random) - 5)};
        if (!axis.canShow(span)) continue;
        Ticks ticks = ticksFor(axis, span, 1 + i % 9);
        ASSERT_GE(ticks.major.size(), 2U) << span.low << ' ' << span.high;
        ASSERT_NEAR(ticks.major.front(), span.middle(), 0.501 * span.size());
        ASSERT_NEAR(ticks.major.back(), span.middle(), 0.501 * span.size());
        ASSERT_EQ(std::adjacent_find(ticks.labels.begin(), ticks.labels.end()), ticks.labels.end())
            << ticks.labels[0];
    }
}

TEST(Histogram, FollowsTheNormalDistribution) {
    const Places column = placesOf(noise(200'000, 1));
    const Bins bins = histogramBins({&column}, 0, false);
    const std::vector<double> counts = tally(bins, column, nullptr);
    EXPECT_EQ(std::accumulate(counts.begin(), counts.end(), 0.0), 200'000);
    EXPECT_GT(bins.count(), 50U);
    for (std::size_t bin = 0; bin < bins.count(); ++bin) {
        const double expected = 100'000 * (std::erf(bins[bin].high / std::numbers::sqrt2) -
                                           std::erf(bins[bin].low / std::numbers::sqrt2));
        EXPECT_NEAR(counts[bin], expected, 5 * std::sqrt(expected) + 2);
    }
}

TEST(Histogram, CountsEdgesAsNumpyDoesAndSkipsGaps) {
    const Places column = placesOf({0, 1, 2, 2, 3, 4, kNowhere});
    EXPECT_THAT(tally(histogramBins({&column}, 2, false), column, nullptr), ElementsAre(2, 4));
}

TEST(Histogram, GivesEachTalliedValueABar) {
    const Places gaps = placesOf({2, 4, 6, 10});
    const Places weights = placesOf({5, 3, 7, 1});
    const Bins bins = histogramBins({&gaps}, 0, true);
    EXPECT_THAT(bins.edges, ElementsAre(1, 3, 5, 7, 9, 11));
    EXPECT_THAT(tally(bins, gaps, &weights), ElementsAre(5, 3, 7, 0, 1));
}

TEST(Histogram, OfEvenlySpreadWholeNumbersIsFlat) {
    const Places column = placesOf(ramp(1000));
    EXPECT_THAT(tally(histogramBins({&column}, 0, false), column, nullptr), Each(100));
}

TEST(Histogram, OfOneValueHasOneBin) {
    const Places column = placesOf({3e20, 3e20});
    EXPECT_THAT(tally(histogramBins({&column}, 0, false), column, nullptr), ElementsAre(2));
}

TEST(HeatMap, GivesALatticeItsOwnCellsInAnyOrder) {
    const Places values = placesOf({6, 1, 2, 3, 4});
    const HeatCells field = fieldOf(placesOf({4, 0, 1, 4, 0}), placesOf({20, 10, 10, 10, 20}), &values, 0);
    EXPECT_THAT(field.x.edges, ElementsAre(-0.5, 0.5, 2.5, 5.5));
    EXPECT_THAT(field.cells, ElementsAre(1, 2, 3, 4, IsNan(), 6));
}

TEST(HeatMap, AveragesOrCountsScatteredRows) {
    const Places x = placesOf({0, 0.1, 0.9, 1});
    const Places values = placesOf({1, 3, 10, kNowhere});
    EXPECT_THAT(fieldOf(x, x, &values, 2).cells, ElementsAre(2, IsNan(), IsNan(), 10));
    EXPECT_THAT(fieldOf(x, x, nullptr, 2).cells, ElementsAre(2, IsNan(), IsNan(), 2));
    EXPECT_FALSE(fieldOf(placesOf(noise(500, 1)), placesOf(noise(500, 2)), nullptr, 0).x.discrete);
}

TEST(Thinning, KeepsTheExtremesOfEveryColumn) {
    const NumberCells y = noise(100'000, 3);
    const Mapping mapping{{-0.5, 99'999.5}, {-10, 10}, 100, 200};
    const Strokes strokes = thinnedLine(ramp(y.size()), y, mapping, 1);
    EXPECT_LE(strokes.spots.size(), 400U);
    std::vector<Span> drawn(100);
    for (const Spot spot : strokes.spots) drawn[static_cast<int>(spot.x)].take(mapping.yAt(spot.y));
    for (int column = 0; column < 100; ++column) {
        const auto [low, high] =
            std::minmax_element(y.begin() + 1000 * column, y.begin() + 1000 * (column + 1));
        EXPECT_NEAR(drawn[column].low, *low, 1e-9);
        EXPECT_NEAR(drawn[column].high, *high, 1e-9);
    }
}

TEST(Thinning, KeepsTheShapeOfALoop) {
    NumberCells x;
    NumberCells y;
    for (const double step : ramp(100'001)) {
        x.push_back(std::cos(step * 2e-5 * std::numbers::pi));
        y.push_back(std::sin(step * 2e-5 * std::numbers::pi));
    }
    const Strokes strokes = thinnedLine(x, y, {{-2, 2}, {-2, 2}, 400, 400}, 1);
    EXPECT_LT(strokes.spots.size(), 1000U);
    EXPECT_NEAR(strokes.length, 800, 4);  // twice across and twice down, but for a column at each turn
}

TEST(Thinning, BreaksAtGapsAndCutsAtTheEdges) {
    const Strokes strokes =
        thinnedLine({-10, 20, 2, 3, 4, 4}, {-10, 20, kNowhere, 1, 1, 30}, {{0, 10}, {0, 10}, 10, 10}, 1);
    EXPECT_THAT(strokes.starts, ElementsAre(0, 2));
    std::vector<std::pair<long, long>> spots;
    spots.reserve(strokes.spots.size());
    for (const Spot spot : strokes.spots) spots.emplace_back(std::lround(spot.x), std::lround(spot.y));
    EXPECT_EQ(spots, (decltype(spots){{0, 10}, {10, 0}, {3, 9}, {4, 9}, {4, 0}}));
}

}  // namespace
}  // namespace weft::ui::test
