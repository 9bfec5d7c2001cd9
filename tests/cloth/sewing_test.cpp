#include <algorithm>
#include <limits>

#include "tests/cloth/contact_trial.hpp"

namespace weft::cloth {
namespace {

constexpr int kColumns = 15;

std::string skirt(int frontRows, int backRows) {
    const auto panel = [](int rows, double y) {
        return filled(
            R"({"sheet": {"size": [0.8, 0.4], "vertices": [$, $], "taper": 0.55}, "rotate": [90, 0, 0],
                          "translate": [0, $, 0.88], "fabric": {"stretch": 500}})",
            {kColumns, rows, y});
    };
    return filled(R"({"drag": 1, "cloths": [$, $],
        "seams": [{"from": {"cloth": 0, "side": "left"}, "to": {"cloth": 1, "side": "left"}, "time": 0.2},
                  {"from": {"cloth": 0, "side": "right"}, "to": {"cloth": 1, "side": "right"}, "time": 0.2}],
        "colliders": [{"lathe": {"smooth": true, "depth": 0.75,
                                 "profile": [{"radius": 0.16, "height": 0.6}, {"radius": 0.19, "height": 0.8},
                                             {"radius": 0.12, "height": 1.05}, {"radius": 0.16, "height": 1.3}]},
                       "friction": 0.6, "keys": [{"time": 0.6}, {"time": 2.6, "rotate": [0, 0, 360]}]}]})",
                  {panel(frontRows, -0.16), panel(backRows, 0.16)});
}

using Polyline = std::vector<Point>;

Polyline columnOf(const std::vector<Point>& positions, int first, int rows) {
    Polyline run;
    for (int row = 0; row < rows; ++row) run.push_back(positions[first + row * kColumns]);
    return run;
}

/// From each vertex of one run to the point at the same share of the other.
double widestGap(const Polyline& from, const Polyline& to) {
    double widest = 0;
    for (std::size_t index = 0; index < from.size(); ++index) {
        const double along =
            static_cast<double>(index * (to.size() - 1)) / static_cast<double>(from.size() - 1);
        const std::size_t edge = std::min(static_cast<std::size_t>(along), to.size() - 2);
        Point target{};
        for (std::size_t axis = 0; axis < 3; ++axis)
            target[axis] = std::lerp(to[edge][axis], to[edge + 1][axis], along - static_cast<double>(edge));
        widest = std::max(widest, distance(from[index], target));
    }
    return widest;
}

double widestSeam(const std::vector<Point>& positions, int frontRows, int backRows) {
    double widest = 0;
    for (const int column : {0, kColumns - 1}) {
        const Polyline front = columnOf(positions, column, frontRows);
        const Polyline back = columnOf(positions, frontRows * kColumns + column, backRows);
        widest = std::max({widest, widestGap(front, back), widestGap(back, front)});
    }
    return widest;
}

void expectSkirtHolds(int frontRows, int backRows, const Backend& backend) {
    ContactTrial trial(skirt(frontRows, backRows), backend);
    double widest = 0;
    for (int frame = 12; frame <= 48; ++frame) {
        ASSERT_TRUE(trial.runsCleanlyUntil(frame / 30.0));
        widest = std::max(widest, widestSeam(trial.frame.positions, frontRows, backRows));
    }
    EXPECT_LE(widest, kThickness);
    EXPECT_GT(trial.highest(), 0.85);       // above the hips
    EXPECT_GT(trial.centreOf(0)[1], 0.05);  // half a turn has taken the front to the back
}

TEST_P(OnBackend, ASewnSkirtStaysOnATurningForm) {
    expectSkirtHolds(10, 10, backend());
}

TEST_P(OnBackend, SeamsJoinRunsWithDifferentVertexCounts) {
    expectSkirtHolds(8, 13, backend());
}

TEST_P(OnBackend, ASeamClosesEvenlyAndMovesNoCentreOfMass) {
    ContactTrial trial(R"({"gravity": [0, 0, 0],
        "cloths": [{"sheet": {"size": [0.2, 0.2], "vertices": [6, 6]}, "translate": [-0.15, 0, 0]},
                   {"sheet": {"size": [0.2, 0.2], "vertices": [6, 6]}, "translate": [0.15, 0, 0], "fabric": {"density": 0.6}}],
        "seams": [{"from": {"cloth": 0, "side": "right"}, "to": {"cloth": 1, "side": "left"}, "time": 1}]})",
                       backend());
    const Point centre = trial.measures.centreOfMass;
    const auto gap = [&] { return distance(trial.frame.positions[17], trial.frame.positions[48]); };
    EXPECT_TRUE(trial.runsCleanlyUntil(0.5));
    EXPECT_NEAR(gap(), 0.05, 0.005);
    EXPECT_TRUE(trial.runsCleanlyUntil(1.3));
    EXPECT_LE(gap(), kThickness);
    EXPECT_LT(distance(trial.measures.centreOfMass, centre), 1e-4);
}

}  // namespace
}  // namespace weft::cloth
