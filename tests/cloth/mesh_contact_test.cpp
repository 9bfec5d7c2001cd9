#include <algorithm>

#include "tests/cloth/contact_trial.hpp"
#include "tests/cloth/mesh_files.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

constexpr std::size_t kMiddle = 84;  // of the 13 x 13 vertices below

/// A sheet that starts level at `height`, with triangles of 4 cm.
std::string sheetOver(const std::string& collider, double height = 0.05, double gravity = kGravity) {
    return filled(R"({"gravity": [0, 0, $], "drag": 1, "colliders": [$],
                      "cloths": [{"sheet": {"size": [0.48, 0.48], "vertices": [13, 13]}, "rotate": [0, 0, 17],
                                  "translate": [0.003, 0.002, $], "fabric": {"stretch": 300}}]})",
                  {-gravity, collider, height});
}

/// An open patch whose middle is at the height `middle`, and which falls by `curvature` x r^2 around it.
std::string domeObj(double middle, double curvature) {
    return gridObj(9, 9, [&](int i, int j) {
        const double x = 0.07 * (i - 4);
        const double y = 0.07 * (j - 4);
        return Point{x, y, middle - curvature * (x * x + y * y)};
    });
}

/// A closed pyramid that stands on its tip, with its base at z = 0.
std::string pyramidObj(bool insideOut) {
    std::string text = "v -0.15 -0.15 0\nv 0.15 -0.15 0\nv 0.15 0.15 0\nv -0.15 0.15 0\nv 0 0 -0.3\n";
    for (const auto& [a, b, c] : {Triangle{1, 2, 3}, {1, 3, 4}, {2, 1, 5}, {3, 2, 5}, {4, 3, 5}, {1, 4, 5}})
        text += fmt::format("f {} {} {}\n", a, insideOut ? c : b, insideOut ? b : c);
    return text;
}

/// The collider's top is at the origin.
void expectCaught(const std::string& collider, const Backend& backend,
                  const std::filesystem::path& folder = ".") {
    ContactTrial trial(sheetOver(collider), backend, folder);
    EXPECT_TRUE(trial.runsCleanlyUntil(0.7));
    EXPECT_GT(trial.highest(), 0);
    EXPECT_LT(std::abs(trial.frame.positions[kMiddle][2]), 0.03);
}

TEST_P(OnBackend, ACapsuleCatchesCloth) {
    expectCaught(R"({"capsule": {"from": [-0.15, 0, -0.06], "to": [0.15, 0, -0.06], "radius": 0.06}})",
                 backend());
}

TEST_P(OnBackend, ABoxCatchesCloth) {
    expectCaught(R"({"box": {"centre": [0, 0, -0.1], "size": [0.2, 0.25, 0.2]}})", backend());
}

TEST_P(OnBackend, ALatheCatchesCloth) {
    expectCaught(
        R"({"lathe": {"profile": [{"radius": 0.02, "height": -0.3}, {"radius": 0.02, "height": -0.02},
                                           {"radius": 0.13, "height": -0.01}, {"radius": 0.13, "height": 0}]}})",
        backend());
}

TEST_P(OnBackend, OpenAndInsideOutMeshesCatchCloth) {
    const ScratchFolder folder;
    for (const std::string& mesh : {domeObj(0, 2), domeObj(0, -0.3), pyramidObj(false), pyramidObj(true)}) {
        folder.write("shape.obj", mesh);
        expectCaught(R"({"mesh": "shape.obj"})", backend(), folder / ".");
    }
}

TEST_P(OnBackend, ARodThinnerThanTheTrianglesCatchesCloth) {
    expectCaught(
        R"({"capsule": {"from": [-0.3, 0, -0.001], "to": [0.3, 0, -0.001], "radius": 0.001}, "friction": 0.8})",
        backend());
}

TEST_P(OnBackend, ASpikeDoesNotPierceATriangle) {
    const ScratchFolder folder;
    folder.write("spike.obj",
                 "v 0.012 0.009 0\nv 0.01 0.007 -0.5\nv 0.014 0.007 -0.5\nv 0.012 0.012 -0.5\nf 1 2 3\nf 1 3 "
                 "4\nf 1 4 2\n");
    ContactTrial trial(sheetOver(R"({"mesh": "spike.obj", "friction": 1})"), backend(), folder / ".");
    EXPECT_TRUE(trial.runsCleanlyUntil(0.35));
    EXPECT_GT(trial.highest(), 0);
}

TEST_P(OnBackend, FastClothDoesNotTunnelThroughASingleFace) {
    const ScratchFolder folder;
    folder.write("face.obj", "v -1 -1 0\nv 2 -1 0\nv -1 2 0\nf 1 2 3\n");
    for (const double side : {1.0, -1.0}) {
        ContactTrial trial(sheetOver(R"({"mesh": "face.obj"})", 2 * side, 100 * side), backend(),
                           folder / ".");
        EXPECT_TRUE(trial.runsCleanlyUntil(0.4));
        EXPECT_NEAR(trial.centreOf(0)[2], side * kThickness / 2, 0.2 * kThickness);
    }
}

TEST_P(OnBackend, ClothRestsHalfItsThicknessAboveAMesh) {
    for (const double thickness : {0.0002, 0.001, 0.008}) {
        ContactTrial trial(filled(R"({"colliders": [{"box": {"centre": [0, 0, -0.25]}}],
            "cloths": [{"sheet": {"size": [0.2, 0.2], "vertices": [8, 8]}, "translate": [0, 0, 0.02], "fabric": {"thickness": $}}]})",
                                  {thickness}),
                           backend());
        EXPECT_TRUE(trial.runsCleanlyUntil(0.5));
        EXPECT_NEAR(trial.lowest(), thickness / 2, 0.05 * thickness);
        EXPECT_NEAR(trial.highest(), thickness / 2, 0.05 * thickness);
        EXPECT_LT(trial.topSpeed(), 1e-3);
        EXPECT_LT(trial.stirOver(0.1), 1e-5);
    }
}

TEST_P(OnBackend, ClothOverABoxComesToRest) {
    ContactTrial trial(sheetOver(R"({"box": {"centre": [0, 0, -0.2], "size": [0.25, 0.3, 0.4]}})", 0.01),
                       backend());
    trial.change([](ClothScene& setup) { setup.drag = 8; });
    trial.at(2.5);
    const Point settled = trial.centreOf(0);
    EXPECT_TRUE(trial.runsCleanlyUntil(3.5));
    EXPECT_LT(trial.topSpeed(), 2e-3);
    EXPECT_LT(distance(trial.centreOf(0), settled), 1e-4);
    EXPECT_LT(trial.stirOver(0.1), 1e-4);
}

TEST_P(OnBackend, ARisingColliderCarriesClothAtAnySpeed) {
    for (const double speed : {1.0, 10.0}) {
        ContactTrial trial(
            sheetOver(filled(R"({"capsule": {"from": [-0.1, 0, -0.05], "to": [0.1, 0, -0.05], "radius": 0.05},
                                                "keys": [{"time": 1, "translate": [0, 0, $]}]})",
                             {speed})),
            backend());
        EXPECT_TRUE(trial.runsCleanlyUntil(0.4 / speed, 0.007 / speed));
        EXPECT_GT(trial.frame.positions[kMiddle][2], 0.39);
    }
}

TEST_P(OnBackend, ASpinningBoxTakesClothAlong) {
    ContactTrial trial(
        sheetOver(R"({"box": {"centre": [0, 0, -0.1], "size": [0.25, 0.25, 0.2]}, "friction": 0.8,
                                     "keys": [{"time": 0.3}, {"time": 1.3, "rotate": [0, 0, 360]}]})",
                  0.01),
        backend());
    const auto heading = [&] {
        const Point& from = trial.frame.positions[kMiddle - 1];
        const Point& to = trial.frame.positions[kMiddle + 1];
        return std::atan2(to[1] - from[1], to[0] - from[0]);
    };
    EXPECT_TRUE(trial.runsCleanlyUntil(0.8));
    const double before = heading();
    EXPECT_TRUE(trial.runsCleanlyUntil(1.05));
    EXPECT_NEAR(std::sin(heading() - before), 1, 0.02);  // a quarter of a turn
}

TEST_P(OnBackend, AThinPaddleBeatsACurtainWithoutCrossingIt) {
    ContactTrial trial(R"({
        "cloths": [{"sheet": {"size": [0.4, 0.5], "vertices": [11, 13]}, "rotate": [90, 0, 0], "fabric": {"stretch": 300},
                    "pins": [{"box": [[-1, -1, 0.249], [1, 1, 1]]}]}],
        "colliders": [{"box": {"centre": [0, 0.12, -0.17], "size": [0.25, 0.002, 0.36]},
                       "keys": [{"time": 1, "rotate": [1080, 0, 0]}]}]})",
                       backend());
    double swing = 0;
    for (int tenth = 1; tenth <= 8; ++tenth) {
        ASSERT_TRUE(trial.runsCleanlyUntil(0.1 * tenth));
        swing = std::max(swing, std::abs(trial.centreOf(0)[1]));
    }
    EXPECT_GT(swing, 0.02);
}

TEST_P(OnBackend, ADeformingSequenceLiftsClothAndLowersIt) {
    const ScratchFolder folder;
    folder.write("hill_1.obj", domeObj(0, 0));
    folder.write("hill_2.obj", domeObj(0.15, 2));
    folder.write("hill_3.obj", domeObj(-0.05, -1.5));
    ContactTrial trial(
        sheetOver(R"({"sequence": {"file": "hill_1.obj", "frame_rate": 4, "loop": true}, "friction": 0.6})",
                  0.005),
        backend(), folder / ".");
    EXPECT_TRUE(trial.runsCleanlyUntil(0.25));
    EXPECT_NEAR(trial.frame.positions[kMiddle][2], 0.15, 0.015);
    EXPECT_TRUE(trial.runsCleanlyUntil(0.55));
    EXPECT_LT(trial.frame.positions[kMiddle][2],
              0.03);  // friction on the rim keeps it from the hollow's bottom
    EXPECT_TRUE(trial.runsCleanlyUntil(1));
    EXPECT_GT(trial.frame.positions[kMiddle][2], 0.14);
}

TEST_P(OnBackend, MeshCollidersStopClothWithoutSelfContactToo) {
    ContactTrial trial(R"({"self_contact": false, "colliders": [{"box": {"centre": [0, 0, -0.25]}}],
        "cloths": [{"sheet": {"size": [0.2, 0.2], "vertices": [8, 8]}, "translate": [0, 0, 0.1]}]})",
                       backend());
    EXPECT_TRUE(trial.runsCleanlyUntil(0.4));
    EXPECT_NEAR(trial.centreOf(0)[2], kThickness / 2, 0.05 * kThickness);
}

TEST_P(OnBackend, ClothLaidExactlyOnABoxStaysOnIt) {
    ContactTrial trial(sheetOver(R"({"box": {"centre": [0, 0, -0.5], "size": [1, 1, 1]}})", 0), backend());
    trial.at(0.3);
    EXPECT_NEAR(trial.centreOf(0)[2], kThickness / 2, kThickness);
}

TEST_P(OnBackend, LaidClothStaysOnTopWithAPinAndWithItsEdgesAlongTheBoxs) {
    for (const char* pins : {"", R"({"vertices": [0]})"}) {
        ContactTrial trial(
            filled(R"({"colliders": [{"box": {"centre": [0, 0, -0.1], "size": [0.5, 0.5, 0.2]}}],
            "cloths": [{"sheet": {"size": [0.2, 0.2], "vertices": [11, 11]}, "pins": [$]}]})",
                   {pins}),
            backend());
        EXPECT_TRUE(trial.runsCleanlyUntil(0.2));
        EXPECT_GT(trial.lowest(), 0);
    }
}

TEST_P(OnBackend, LaidClothStaysOnTopWhileOtherClothStartsCrossed) {
    ContactTrial trial(R"({"colliders": [{"box": {"centre": [0, 0, -0.25]}}],
        "cloths": [{"sheet": {"size": [0.2, 0.2], "vertices": [6, 6]}},
                   {"sheet": {"size": [0.2, 0.2], "vertices": [4, 4]}, "translate": [3, 0, 0]},
                   {"sheet": {"size": [0.1, 0.1], "vertices": [4, 4]}, "rotate": [70, 0, 9], "translate": [3, 0, 0]}]})",
                       backend());
    trial.at(0.2);
    EXPECT_NEAR(trial.centreOf(0)[2], kThickness / 2, 0.1 * kThickness);
}

}  // namespace
}  // namespace weft::cloth
