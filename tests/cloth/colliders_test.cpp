#include <gmock/gmock.h>

#include <algorithm>

#include "tests/cloth/backend_test.hpp"
#include "tests/cloth/mesh_files.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

constexpr double kClearance = 0.0005;  // m: half the default thickness

Setup patchOnFloor(double friction) {
    Setup setup = sheetScene({{0.2, 0.2}, {5, 5}}, isotropic(200, 0.3, 1e-5));
    setup.cloths[0].translate = {0, 0, kClearance};
    setup.colliders.push_back(floorWith(friction));
    return setup;
}

TEST_P(OnBackend, SticksJustBelowCoulombsAngleAndSlidesAbove) {
    ClothScene setup = patchOnFloor(0.5);
    setup.gravity = {4.9, 0, -10};
    Trial held(setup, backend());
    const Point settled = meanOf(held.at(1));
    EXPECT_LT(distance(meanOf(held.at(4)), settled), 1e-7);

    setup.gravity = {6, 0, -10};
    EXPECT_NEAR(meanOf(Trial(setup, backend()).at(1))[0], 0.5, 0.002);
}

TEST_P(OnBackend, BentClothOnASlopeDoesNotCreep) {
    const auto place = [](int i, int j) {
        return Point{0.02 * i, 0.02 * j, 0.001 + 0.04 * std::sin(i * 0.3927)};
    };
    const ScratchFolder folder;
    ClothScene setup = sceneOf(
        {.mesh = folder.write("arch.obj", gridObj(9, 7, place)), .fabric = isotropic(300, 0.3, 1e-3)});
    setup.colliders.push_back(floorWith(1));
    setup.gravity = {0, 2, -9.6};
    setup.drag = 20;
    Trial trial(setup, backend());
    const Point settled = meanOf(trial.at(2));
    EXPECT_GT(settled[2], 0.015);
    EXPECT_LT(distance(meanOf(trial.at(4)), settled), 2e-6);
}

TEST_P(OnBackend, FastClothStopsOnEitherSideOfAPlaneWithoutBouncing) {
    for (const double side : {1.0, -1.0}) {
        ClothScene setup = patchOnFloor(0.3);
        setup.cloths[0].translate = {0, 0, 20 * side};
        setup.gravity = {0, 0, -100 * side};
        Trial trial(setup, backend());
        for (const Point& point : trial.at(0.65)) ASSERT_NEAR(point[2], kClearance * side, 1e-5);
        EXPECT_LT(trial.measures.kinetic, 1e-9);
    }
}

TEST_P(OnBackend, MovingFloorCarriesTheClothByFriction) {
    ClothScene setup = patchOnFloor(0.5);
    setup.colliders[0].motion.keys = {{2, {2, 0, 0}}};
    // It slips until friction has brought it up to the floor's 1 m/s.
    EXPECT_NEAR(meanOf(Trial(setup, backend()).at(1))[0], 1 - 1 / (2 * 0.5 * kGravity), 0.002);

    setup.colliders[0].motion.keys = {{4, {}, {0, 0, 90}}};
    EXPECT_LT(distance(Trial(setup, backend()).at(4.5)[24], {-0.1, 0.1, kClearance}), 0.002);
}

TEST_P(OnBackend, RisingBallLiftsTheClothAndABowlHoldsIt) {
    ClothScene setup = sheetScene({{0.5, 0.5}, {15, 15}}, isotropic(300, 0.3, 1e-5));
    setup.drag = 3;
    setup.colliders.push_back(
        {.anchor = {0, 0, -0.16}, .radius = 0.15, .friction = 0.6, .motion = {{{1, {0, 0, 0.5}}}}});
    Trial lifted(setup, backend());
    for (const Point& point : lifted.at(2)) ASSERT_GT(distance(point, {0, 0, 0.34}), 0.15 + 0.9 * kClearance);
    EXPECT_NEAR(lifted.frame.positions[112][2], 0.49 + kClearance, 0.003);
    EXPECT_LT(distance(lifted.frame.shapes[0].position, {0, 0, 0.34}), 1e-12);

    setup.colliders = {{.radius = 0.5, .friction = 0.1}};
    Trial held(setup, backend());
    for (const Point& point : held.at(2)) ASSERT_LT(distance(point, {}), 0.5 - 0.9 * kClearance);
    EXPECT_LT(meanOf(held.frame.positions)[2], -0.4);
}

TEST_P(OnBackend, BallsStopEdgesEvenWhenSmallerThanATriangle) {
    for (const double radius : {0.25, 0.04}) {
        ClothScene setup = sheetScene({{1, 1}, {8, 8}}, isotropic(1000, 0.3, 1e-4));
        setup.cloths[0].translate = {0, 0, 0.3};
        setup.drag = 3;
        setup.colliders.push_back({.radius = radius, .friction = 0.5});
        Trial trial(setup, backend());
        const std::vector<Point>& end = trial.at(1.5);
        EXPECT_GT(meanOf({end[27], end[36]})[2], 0.9 * radius);
        for (const auto& [a, b, c] : trial.simulation.scene().triangles) {
            ASSERT_GT(distance(meanOf({end[a], end[b]}), {}), radius);
            ASSERT_GT(distance(meanOf({end[a], end[c]}), {}), radius);
            ASSERT_GT(distance(meanOf({end[a], end[b], end[c]}), {}), radius);
        }
    }
}

TEST_P(OnBackend, ANarrowWedgeHoldsWithoutFriction) {
    ClothScene setup = sheetScene({{0.2, 0.2}, {8, 8}}, isotropic(1000, 0.3, 1e-5));
    setup.cloths[0].rotate = {90, 0, 0};
    setup.cloths[0].translate = {0, 0, 0.3};
    const double sine = 0.1;
    const double cosine = std::sqrt(1 - sine * sine);
    setup.colliders = {{.normal = {0, cosine, sine}}, {.normal = {0, -cosine, sine}}};
    Trial trial(setup, backend());
    for (const Point& point : trial.at(1.5))
        ASSERT_GT(sine * point[2] - cosine * std::abs(point[1]), 0.8 * kClearance);
}

TEST_P(OnBackend, AnExactlyUprightSheetBucklesOnTheFloor) {
    ClothScene setup = sheetScene({{1, 1}, {16, 16}}, isotropic(1000, 0.3, 1e-5));
    setup.cloths[0].rotate = {90, 0, 0};
    setup.cloths[0].translate = {0, 0, 0.5 + kClearance};
    setup.colliders.push_back(floorWith(0.3));
    EXPECT_LT(meanOf(Trial(setup, backend()).at(2))[2], 0.05);
}

TEST_P(OnBackend, ClothThatStartsThroughTheFloorIsReportedAndFreed) {
    ClothScene setup = patchOnFloor(0.3);
    setup.cloths[0].rotate = {60, 0, 0};
    setup.cloths[0].translate = {0, 0, 0.06};
    setup.drag = 5;
    Trial trial(setup, backend());
    EXPECT_THAT(trial.warnings, testing::HasSubstr("crossed"));
    for (const Point& point : trial.at(1.5)) ASSERT_GT(point[2], 0.9 * kClearance);
}

}  // namespace
}  // namespace weft::cloth
