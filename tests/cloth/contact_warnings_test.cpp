#include <sstream>

#include "core/io/errors.hpp"
#include "tests/cloth/contact_trial.hpp"
#include "tests/cloth/mesh_files.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The first that a message gives.
Point placeIn(const std::string& message) {
    std::istringstream text(message.substr(message.find('[') + 1));
    Point place{};
    char comma = 0;
    text >> place[0] >> comma >> place[1] >> comma >> place[2];
    EXPECT_TRUE(text) << "No place in: " << message;
    return place;
}

double timeIn(const std::string& message) {
    return std::stod(message.substr(message.find("t = ") + 4));
}

TEST_P(OnBackend, CrossedSheetsAreReportedAndKeptApartOnceTheyHaveParted) {
    // The upright sheet is drawn out of the level one, and then lowered onto it again.
    ContactTrial trial(filled(R"({"drag": 2,
        "cloths": [{"sheet": {"size": [0.6, 0.6], "vertices": [10, 10]}, "translate": [1, 2, 3], "pins": [$]},
                   {"sheet": {"size": [0.1, 0.2], "vertices": [5, 8]}, "rotate": [90, 0, 0], "translate": [1.01, 2.02, 3.003],
                    "pins": [{"box": [[0, 0, 3.1], [9, 9, 9]],
                              "keys": [{"time": 0.4, "translate": [0, 0, 0.15]}, {"time": 0.8, "translate": [0, 0, 0.15]},
                                       {"time": 1.3, "translate": [0, 0.03, -0.03]}]}]}]})",
                              {pinAll()}),
                       backend());
    ASSERT_THAT(trial.warnings, AllOf(HasSubstr("crossed"), HasSubstr("cloths.0"), HasSubstr("cloths.1")));
    EXPECT_LT(distance(placeIn(trial.warnings), {1.01, 2.02, 3}), 0.052);
    EXPECT_GT(trial.crossedFramesUntil(0.6), 0);
    trial.warnings.clear();
    EXPECT_TRUE(trial.runsCleanlyUntil(1.5));
    EXPECT_GT(trial.lowest(), 2.999);
}

TEST_P(OnBackend, ClothThatStartsThroughItselfIsReportedAndFalls) {
    const auto loop = [](int i, int j) {
        const double along = 0.21 * i - 1.5;
        return Point{0.1 * along * (along * along - 1), 0.03 * j + 0.002 * along, 0.1 * along * along};
    };
    const ScratchFolder folder;
    folder.write("loop.obj", gridObj(15, 4, loop));
    ContactTrial trial(R"({"cloths": [{"mesh": "loop.obj"}]})", backend(), folder / ".");
    ASSERT_THAT(trial.warnings, HasSubstr("crossed with itself"));
    EXPECT_LT(distance(placeIn(trial.warnings), {0, 0.045, 0.1}), 0.05);
    const double start = trial.measures.centreOfMass[2];
    trial.at(0.5);
    EXPECT_NEAR(start - trial.measures.centreOfMass[2], kGravity / 8, 1e-3);
    EXPECT_LT(trial.measures.largestStrain, 0.01);
}

TEST_P(OnBackend, ClothThatStartsThroughAMeshIsReportedAndRuns) {
    ContactTrial trial(R"({"cloths": [{"sheet": {"size": [0.3, 0.3], "vertices": [9, 9]}}],
        "colliders": [{"capsule": {"from": [0.05, 0.06, -0.1], "to": [0.05, 0.06, 0.1], "radius": 0.01}}]})",
                       backend());
    ASSERT_THAT(trial.warnings, AllOf(HasSubstr("crossed"), HasSubstr("colliders.0")));
    EXPECT_LT(distance(placeIn(trial.warnings), {0.05, 0.06, 0}), 0.011);
    trial.at(0.5);
    EXPECT_LT(trial.topSpeed(), 2 * kGravity * 0.5);
}

/// The floor's top is at z = 0. The press comes down from z = 0.051 at 0.2 m/s, and stops at `stop`.
std::string pressOn(const char* floor, const char* press, double stop) {
    return filled(
        R"({"cloths": [{"sheet": {"size": [0.1, 0.1], "vertices": [5, 5]}, "translate": [1, 2, 0.001]}],
                      "colliders": [{$}, {$, "keys": [{"time": $, "translate": [0, 0, $]}]}]})",
        {floor, press, (0.051 - stop) / 0.2, stop - 0.051});
}

void expectCrushIsReported(const char* floor, const char* press, const Backend& backend) {
    {
        ContactTrial roomy(pressOn(floor, press, 1.1 * kThickness), backend);
        EXPECT_TRUE(roomy.runsCleanlyUntil(0.4));
    }
    ContactTrial trial(pressOn(floor, press, -0.01), backend);
    trial.at(0.4);
    ASSERT_THAT(trial.warnings, AllOf(HasSubstr("crushed"), HasSubstr("t = ")));
    // One thickness is left at 0.25 s, and nothing at 0.255 s.
    EXPECT_NEAR(timeIn(trial.warnings), 0.255, 0.01);
    EXPECT_LT(distance(placeIn(trial.warnings), {1, 2, 0}), 0.08);
    EXPECT_EQ(std::ranges::count(trial.warnings, '\n'), 1) << trial.warnings;
    EXPECT_LT(distance(trial.centreOf(0), {1, 2, 0}), 0.2);
}

constexpr const char* kFloorPlane = R"("plane": {})";
constexpr const char* kFloorBox = R"("box": {"centre": [1, 2, -0.25]})";
constexpr const char* kPressPlane = R"("plane": {"point": [0, 0, 0.051]})";
constexpr const char* kPressBox = R"("box": {"centre": [1, 2, 0.151], "size": [0.2, 0.2, 0.2]})";

TEST_P(OnBackend, CrushBetweenPlanesIsReported) {
    expectCrushIsReported(kFloorPlane, kPressPlane, backend());
}

TEST_P(OnBackend, CrushBetweenABoxAndAPlaneIsReported) {
    expectCrushIsReported(kFloorPlane, kPressBox, backend());
    expectCrushIsReported(kFloorBox, kPressPlane, backend());
}

TEST_P(OnBackend, CrushBetweenBoxesIsReported) {
    expectCrushIsReported(kFloorBox, kPressBox, backend());
}

TEST_P(OnBackend, APinDraggedThroughAColliderIsReported) {
    ContactTrial trial(R"({"colliders": [{"box": {"centre": [0, 0, -0.25]}}],
        "cloths": [{"sheet": {"size": [0.2, 0.2], "vertices": [7, 7]}, "translate": [0.05, 0.02, 0.05],
                    "pins": [{"vertices": [24], "keys": [{"time": 0.4, "translate": [0, 0, -0.08]}]}]}]})",
                       backend());
    trial.at(0.4);
    ASSERT_THAT(trial.warnings, AllOf(HasSubstr("crushed"), HasSubstr("t = ")));
    EXPECT_NEAR(timeIn(trial.warnings), 0.25, 0.02);
    EXPECT_LT(distance(placeIn(trial.warnings), {0.05, 0.02, 0}), 0.05);
}

TEST_P(OnBackend, AFabricTooThickForItsMeshIsRefusedAndTheRunGoesOn) {
    const auto sheet = [](double thickness) {
        return filled(
            R"({"cloths": [{"sheet": {"size": [0.1, 0.1], "vertices": [11, 11]}, "fabric": {"thickness": $}}]})",
            {thickness});
    };
    EXPECT_THAT(messageOf<BadInput>([&] { ContactTrial(sheet(0.1), backend()).at(0); }),
                HasSubstr("cloths.0.fabric.thickness"));

    ContactTrial trial(sheet(0.03), backend());
    trial.at(0.1);
    const auto thicken = [](ClothScene& setup) { setup.cloths[0].fabric.thickness = 0.1; };
    EXPECT_THAT(messageOf<BadInput>([&] { trial.change(thicken); }), HasSubstr("cloths.0.fabric.thickness"));
    EXPECT_TRUE(trial.runsCleanlyUntil(0.2));
    EXPECT_NEAR(trial.centreOf(0)[2], -kGravity * 0.02, 1e-4);
    EXPECT_LT(trial.measures.largestStrain, 1e-4);
}

}  // namespace
}  // namespace weft::cloth
