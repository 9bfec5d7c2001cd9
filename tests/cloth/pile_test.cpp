#include "tests/cloth/contact_trial.hpp"

namespace weft::cloth {
namespace {

/// A strip folds up on a block and the floor, and a square lands on it.
constexpr const char* kPile = R"({"drag": 1,
    "cloths": [{"sheet": {"size": [0.2, 0.7], "vertices": [8, 25]}, "rotate": [86, 4, 0], "translate": [0, 0, 0.42], "fabric": {"stretch": 300}},
               {"sheet": {"size": [0.25, 0.25], "vertices": [9, 9]}, "rotate": [0, 10, 30], "translate": [0, 0, 0.85], "fabric": {"stretch": 300}}],
    "colliders": [{"plane": {}, "friction": 0.6}, {"box": {"centre": [0.08, 0, 0], "size": [0.1, 0.1, 0.06]}}]})";
constexpr double kLanded = 0.6;  // s

TEST_P(OnBackend, APileGivesTheSameBitsOnARerunAndAtAnyFrameRate) {
    const std::vector<Point> straight = ContactTrial(kPile, backend()).at(kLanded);
    EXPECT_TRUE(ContactTrial(kPile, backend()).at(kLanded) == straight);
    for (const double rate : {24.0, 517.0}) {
        ContactTrial trial(kPile, backend());
        EXPECT_TRUE(trial.runsCleanlyUntil(kLanded, 1 / rate));
        EXPECT_TRUE(trial.frame.positions == straight) << rate << " frames a second";
    }
}

TEST_P(OnBackend, APileComesToRest) {
    ContactTrial trial(kPile, backend());
    EXPECT_TRUE(trial.runsCleanlyUntil(kLanded));
    trial.change([](ClothScene& setup) { setup.drag = 8; });
    const std::vector<Point> settled = trial.at(2.5);
    EXPECT_TRUE(trial.runsCleanlyUntil(3));
    // The tip of a loaded crease may keep trembling, so these are for the pile as a whole.
    EXPECT_LT(trial.measures.kinetic, 1e-3 * std::abs(trial.measures.gravity));
    EXPECT_LT(distance(meanOf(trial.frame.positions), meanOf(settled)), 0.5 * kThickness);
    EXPECT_LT(trial.stirOver(0.1), kThickness);
}

TEST_P(OnBackend, FabricsChangeInAPileWithoutCrossings) {
    ContactTrial trial(kPile, backend());
    ASSERT_TRUE(trial.runsCleanlyUntil(kLanded));
    const std::function<void(Fabric&)> edits[] = {
        [](Fabric& fabric) { fabric.thickness = 0.005; }, [](Fabric& fabric) { fabric.thickness = 0.0003; },
        [](Fabric& fabric) {
            fabric.bending = {1e-3, 1e-3};
        },
        [](Fabric& fabric) { fabric.density = 1; }, [](Fabric& fabric) { fabric.friction = 0; }};
    for (const auto& edit : edits) {
        trial.change([&](ClothScene& setup) {
            for (ClothSetup& cloth : setup.cloths) edit(cloth.fabric);
        });
        ASSERT_TRUE(trial.runsCleanlyUntil(trial.frame.time + 0.13));
    }
}

TEST_P(OnBackend, ANewPinDrawsClothOutOfAPileWithoutCrossings) {
    ContactTrial trial(kPile, backend());
    ASSERT_TRUE(trial.runsCleanlyUntil(kLanded));
    trial.change([](ClothScene& setup) {
        setup.cloths[0].pins.push_back(
            {.vertices = {3}, .motion = {.keys = {{kLanded}, {kLanded + 0.5, {0, 0, 0.5}}}}});
    });
    ASSERT_TRUE(trial.runsCleanlyUntil(kLanded + 0.5));
    EXPECT_GT(trial.frame.positions[3][2], 0.49);
    trial.change([](ClothScene& setup) { setup.cloths[0].pins.clear(); });
    EXPECT_TRUE(trial.runsCleanlyUntil(kLanded + 1));
}

TEST_P(OnBackend, TheHandCannotForceClothThroughAPile) {
    ContactTrial trial(kPile, backend());
    ASSERT_TRUE(trial.runsCleanlyUntil(kLanded));
    const std::pair<std::uint32_t, Point> pulls[] = {
        {240, {0.08, 0, -0.5}}, {3, {0, 0, 0.5}}, {3, {0.1, 0, -0.3}}, {100, {-0.4, 0.2, 0}}};
    for (const auto& [vertex, target] : pulls) {
        trial.simulation.hold(vertex, target);
        ASSERT_TRUE(trial.runsCleanlyUntil(trial.frame.time + 0.25));
    }
    ASSERT_TRUE(trial.runsCleanlyUntil(trial.frame.time + 0.4));  // the cloth swings past the hand at first
    EXPECT_LT(distance(trial.frame.positions[100], {-0.4, 0.2, 0}), 0.05);
    trial.simulation.letGo();
    EXPECT_TRUE(trial.runsCleanlyUntil(trial.frame.time + 0.2));
}

TEST_P(OnBackend, AWrungStripDoesNotCross) {
    ContactTrial trial(R"({"drag": 1,
        "cloths": [{"sheet": {"size": [0.6, 0.2], "vertices": [25, 9]}, "fabric": {"stretch": 300},
                    "pins": [{"box": [[-1, -1, -1], [-0.299, 1, 1]]},
                             {"box": [[0.299, -1, -1], [1, 1, 1]], "keys": [{"time": 1, "translate": [-0.1, 0, 0], "rotate": [720, 0, 0]}]}]}]})",
                       backend());
    EXPECT_TRUE(trial.runsCleanlyUntil(1.2));
    EXPECT_GT(trial.pressureOn(0), kDensity * kGravity);
}

TEST_P(OnBackend, HeavyClothLandsOnLightClothWithoutCrushingIt) {
    for (const double density : {0.4, 5.0}) {
        ContactTrial trial(filled(R"({"colliders": [{"box": {"centre": [0, 0, -0.25]}}],
            "cloths": [{"sheet": {"size": [0.2, 0.2], "vertices": [8, 8]}, "translate": [0, 0, 0.001],
                        "fabric": {"stretch": 300, "density": 0.02}},
                       {"sheet": {"size": [0.2, 0.2], "vertices": [7, 7]}, "translate": [0, 0, 0.05],
                        "rotate": [0, 0, 20], "fabric": {"stretch": 300, "density": $}}]})",
                                  {density}),
                           backend());
        EXPECT_TRUE(trial.runsCleanlyUntil(0.25));
    }
}

}  // namespace
}  // namespace weft::cloth
