// Cloth at rest, against elasticity theory.

#include <gmock/gmock.h>

#include <numbers>

#include "tests/cloth/backend_test.hpp"
#include "tests/cloth/mesh_files.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

/// The tip of a heavy cantilever of unit length, by shooting on theta'' = -gamma (1 - s) cos theta.
Point elasticaTip(double gamma) {
    constexpr int kSteps = 20000;
    const double step = 1.0 / kSteps;
    double low = 0;
    double high = std::numbers::pi / 2;
    Point tip{};
    for (int round = 0; round < 50; ++round) {
        // From the free end, where the moment is zero, to the clamp, where the slope must be.
        double slope = (low + high) / 2;
        double rate = 0;
        tip = {};
        for (int i = 0; i < kSteps && slope > -1; ++i) {
            rate -= gamma * i * step * std::cos(slope) * step;
            slope += rate * step;
            tip[0] += std::cos(slope) * step;
            tip[2] -= std::sin(slope) * step;
        }
        (slope > 0 ? high : low) = (low + high) / 2;
    }
    return tip;
}

TEST_P(OnBackend, HangingStripStretchesAlikeAtAnyResolution) {
    for (const std::uint64_t count : {7, 41}) {
        ClothScene setup = sheetScene({{1, 0.1}, {count, 4}}, isotropic(500, 0, 1e-5));
        setup.gravity = {-kGravity, 0, 0};
        setup.drag = 100;
        setup.cloths[0].pins.push_back(slab(0, 0.5, 1));
        Trial trial(setup, backend());
        const std::vector<Point>& end = trial.at(1);
        const double expected = kDensity * kGravity / (2 * 500);
        EXPECT_NEAR(-0.5 - (end[0][0] + end[3 * count][0]) / 2, expected, 0.002 * expected) << count;
        // Clapeyron's theorem: half the work of the load is stored.
        EXPECT_NEAR(trial.measures.stretch, -trial.measures.gravity / 2, 0.01 * trial.measures.stretch);
    }
}

TEST_P(OnBackend, NoAmountOfDragShiftsAnEquilibrium) {
    ClothScene setup = sheetScene({{0.2, 0.1}, {3, 3}}, isotropic(2000, 0, 1e-5));
    setup.gravity = {-1000, 0, 0};
    setup.drag = 20000;
    setup.cloths[0].pins.push_back(slab(0, 0.1, 1));
    EXPECT_NEAR(-0.1 - Trial(setup, backend()).at(1)[3][0], kDensity * 1000 * 0.04 / (2 * 2000), 4e-5);
}

TEST_P(OnBackend, GrainFollowsTextureCoordinates) {
    const ScratchFolder folder;
    for (const bool textured : {false, true}) {
        const auto place = [](int i, int j) { return Point{0.025 * i, -0.05 * j, 0}; };
        ClothScene setup = sceneOf({.mesh = folder.write("strip.obj", gridObj(3, 21, place, textured)),
                                    .fabric = {kDensity, {2000, 400}, 0, 100, {1e-5, 1e-5}}});
        setup.gravity = {0, -kGravity, 0};
        setup.drag = 100;
        setup.cloths[0].pins.push_back(slab(1, 0, 1));
        const double expected = kDensity * kGravity / (2 * (textured ? 2000 : 400));
        EXPECT_NEAR(-1 - Trial(setup, backend()).at(1)[61][1], expected, 0.02 * expected);
    }
}

TEST_P(OnBackend, StretchedSheetNarrowsByItsPoissonRatio) {
    ClothScene setup = sheetScene({{1, 0.1}, {21, 3}}, isotropic(100, 0.4, 1e-3));
    setup.gravity = {};
    setup.drag = 60;
    setup.cloths[0].pins = {slab(0, -1, -0.5), slab(0, 0.5, 1)};
    setup.cloths[0].pins[1].motion.keys = {{0.2, {0.1, 0, 0}}};
    Trial trial(setup, backend());
    const std::vector<Point>& end = trial.at(1.5);
    const double along = distance(end[30], end[32]) / 0.1 - 1;
    EXPECT_NEAR(along, 0.1, 0.002);
    EXPECT_NEAR(distance(end[10], end[52]) / 0.1 - 1, -0.4 * along, 0.0005);
    EXPECT_NEAR(trial.frame.fields[0][31], 100 * along, 0.1);
}

TEST_P(OnBackend, CantileverFollowsTheHeavyElastica) {
    constexpr double kLength = 0.1;
    for (const double gamma : {3.0, 30.0}) {
        Fabric fabric = isotropic(100, 0, 1e-4);
        fabric.bending[0] = kDensity * kGravity * std::pow(kLength, 3) / gamma;
        ClothScene setup = sheetScene({{0.104, 0.012}, {27, 4}}, fabric);
        setup.cloths[0].translate = {0.048, 0, 0};
        setup.cloths[0].pins.push_back(slab(0, -1, 0));
        setup.drag = 25;
        const Point tip = Trial(setup, backend()).at(1.2)[53];
        EXPECT_NEAR(tip[0], kLength * elasticaTip(gamma)[0], 4e-4) << gamma;
        EXPECT_NEAR(tip[2], kLength * elasticaTip(gamma)[2], 4e-4) << gamma;
    }
}

/// Castigliano's theorem for a quarter ring, clamped level, that bends slightly under its own weight.
TEST_P(OnBackend, CurvedStripSagsAsAnArchDoes) {
    constexpr double kRadius = 0.05;
    constexpr double kBending = 3e-3;
    constexpr double kPi = std::numbers::pi;
    const auto place = [&](int i, int j) {
        const double angle = kPi / 2 * (i - 1) / 20;
        return Point{kRadius * std::sin(angle), 0.004 * j, kRadius * std::cos(angle)};
    };
    const ScratchFolder folder;
    ClothScene setup = sceneOf(
        {.mesh = folder.write("arch.obj", gridObj(22, 4, place)), .fabric = isotropic(2000, 0, kBending)});
    setup.cloths[0].pins.push_back(slab(0, -1, 0));
    setup.drag = 100;
    const double expected =
        kDensity * kGravity * std::pow(kRadius, 4) / kBending * (kPi * kPi / 16 - kPi / 2 + 1.25);
    // Mixed diagonals make a mesh a few percent too stiff.
    EXPECT_NEAR(-Trial(setup, backend()).at(0.25)[43][2], expected, 0.06 * expected);
}

TEST_P(OnBackend, CurvedClothWithoutLoadKeepsItsShape) {
    const auto place = [](int i, int j) {
        return Point{0.02 * i, 0.02 * j, 0.03 * std::sin(i * 0.9) * std::cos(j * 0.7)};
    };
    const ScratchFolder folder;
    ClothScene setup = sceneOf(
        {.mesh = folder.write("bumps.obj", gridObj(12, 12, place)), .fabric = isotropic(300, 0.3, 1e-3)});
    setup.gravity = {};
    Trial trial(setup, backend());
    const std::vector<Point> start = trial.at(0);
    const std::vector<Point>& end = trial.at(0.5);
    for (std::size_t vertex = 0; vertex < start.size(); ++vertex)
        ASSERT_LT(distance(start[vertex], end[vertex]), 2e-5);
}

TEST_P(OnBackend, SlackStripHangsAsACatenary) {
    ClothScene setup = sheetScene({{1, 0.05}, {41, 3}}, isotropic(2000, 0, 1e-7));
    setup.drag = 6;
    setup.cloths[0].pins = {slab(0, -1, -0.5), slab(0, 0.5, 1)};
    setup.cloths[0].pins[1].motion.keys = {{0.5, {-0.3, 0, 0}}};
    double scale = 0.3;  // solves 2 a sinh(span / 2a) = length
    for (int round = 0; round < 200; ++round) scale = 0.35 / std::asinh(0.5 / scale);
    EXPECT_NEAR(Trial(setup, backend()).at(3.5)[61][2], -scale * (std::cosh(0.35 / scale) - 1), 0.002);
}

TEST_P(OnBackend, SliversAreReportedAndDoNotSetTheStep) {
    const auto place = [](int i, int j) {
        return Point{0.05 * i - (i == 4 && j == 4 ? 0.04999 : 0), 0.05 * j, 0};
    };
    const ScratchFolder folder;
    ClothScene setup = sceneOf(
        {.mesh = folder.write("sliver.obj", gridObj(9, 9, place)), .fabric = isotropic(1000, 0.3, 1e-5)});
    setup.cloths[0].pins.push_back(slab(1, 0.4, 1));
    setup.drag = 6;
    Trial trial(setup, backend());
    EXPECT_THAT(trial.warnings,
                testing::AllOf(testing::HasSubstr("softened"), testing::HasSubstr("to its mass")));
    EXPECT_GT(trial.simulation.plan().stepTime(), 3e-5);
    EXPECT_NEAR(trial.at(3)[4][2], -0.4, 0.002);

    EXPECT_EQ(Trial(sheetScene({{1, 0.01}, {9, 30}}, isotropic(1000, 0.3, 1e-5)), backend()).warnings, "");
}

}  // namespace
}  // namespace weft::cloth
