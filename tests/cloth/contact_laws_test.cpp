#include <algorithm>

#include "tests/cloth/contact_trial.hpp"

namespace weft::cloth {
namespace {

constexpr double kWeight = kDensity * kGravity;  // Pa, of one layer
constexpr const char* kPlane = R"({"plane": {}})";
constexpr const char* kTable = R"({"box": {"centre": [0, 0, -0.25]}})";

enum class Ground { Mesh, PinnedCloth, LooseCloth };
constexpr std::array kGrounds{Ground::Mesh, Ground::PinnedCloth, Ground::LooseCloth};

/// A patch, which is cloth 0, `height` above its resting place at z = 0. It meets a friction of 0.5.
std::string patchOn(Ground ground, const Point& gravity, double height = 0) {
    const std::string patch =
        filled(R"({"sheet": {"size": [0.1, 0.1], "vertices": [5, 5]}, "rotate": [0, 0, 20],
        "translate": [0, 0, $], "fabric": {"stretch": 300, "friction": 0.5}})",
               {height});
    if (ground == Ground::Mesh) {
        return filled(R"({"gravity": $, "cloths": [$],
            "colliders": [{"box": {"centre": [0.2, 0, -0.0505], "size": [0.6, 0.2, 0.1]}, "friction": 0.5}]})",
                      {gravity, patch});
    }
    return filled(R"({"gravity": $, "colliders": [{"plane": {"point": [0, 0, -0.0015]}, "friction": 2}],
        "cloths": [$, {"sheet": {"size": [0.6, 0.2], "vertices": [19, 7]}, "translate": [0.2, 0, -0.001],
                       "fabric": {"stretch": 300, "friction": 0.5}, "pins": [$]}]})",
                  {gravity, patch, ground == Ground::PinnedCloth ? pinAll() : ""});
}

/// Equal squares `spacing` apart, from the lowest up. Their meshes differ, so vertices do not line up.
std::string layers(int count, double spacing) {
    std::string cloths;
    for (int layer = 0; layer < count; ++layer) {
        cloths += filled(
            R"($ {"sheet": {"size": [0.15, 0.15], "vertices": [$, $]}, "translate": [0, 0, $], "fabric": {"stretch": 300}})",
            {layer > 0 ? "," : "", 5 + layer % 3, 7 - layer % 2, (layer + 0.5) * spacing});
    }
    return cloths;
}

std::string stackOn(const char* collider, int count, double spacing) {
    return filled(R"({"cloths": [$], "colliders": [$]})", {layers(count, spacing), collider});
}

TEST_P(OnBackend, ClothSlidesAndStopsAsCoulombSays) {
    for (const Ground ground : kGrounds) {
        // It gains 7 - 5 m/s^2 until it has 1 m/s, and then loses 5 m/s^2.
        ContactTrial trial(patchOn(ground, {7, 0, -10}), backend());
        EXPECT_TRUE(trial.runsCleanlyUntil(0.5));
        EXPECT_NEAR(trial.centreOf(0)[0], 0.25, 0.0125);
        trial.change([](ClothScene& setup) { setup.gravity = {0, 0, -10}; });
        EXPECT_TRUE(trial.runsCleanlyUntil(0.8));
        EXPECT_NEAR(trial.centreOf(0)[0], 0.35, 0.0175);
    }
}

TEST_P(OnBackend, ClothDoesNotCreepBelowCoulombsAngle) {
    for (const Ground ground : kGrounds) {
        ContactTrial trial(patchOn(ground, {4.5, 0, -10}), backend());
        trial.at(0.5);
        const Point settled = trial.centreOf(0);
        EXPECT_LT(settled[0], 0.001);
        trial.at(2.5);
        EXPECT_LT(distance(trial.centreOf(0), settled), 1e-5);
    }
}

TEST_P(OnBackend, ContactDoesNotBounce) {
    for (const Ground ground : kGrounds) {
        ContactTrial trial(patchOn(ground, {0, 0, -10}, 0.45), backend());
        double rebound = 0;
        for (int hundredth = 31; hundredth < 50; ++hundredth) {
            ASSERT_TRUE(trial.runsCleanlyUntil(0.01 * hundredth));
            rebound = std::max(rebound, trial.centreOf(0)[2]);
        }
        EXPECT_LT(rebound, 0.01 * 0.45);  // of the drop: a tenth of its speed would take it that high
    }
}

TEST_P(OnBackend, StackedLayersRestAThicknessApart) {
    for (const char* collider : {kPlane, kTable}) {
        ContactTrial trial(stackOn(collider, 4, 0.005), backend());
        EXPECT_TRUE(trial.runsCleanlyUntil(0.7));
        for (int layer = 0; layer < 4; ++layer)
            EXPECT_NEAR(trial.centreOf(layer)[2], (layer + 0.5) * kThickness,
                        0.05 * (layer + 1) * kThickness);
        EXPECT_LT(trial.topSpeed(), 5e-3);  // about what gravity adds in one batch
        EXPECT_LT(trial.stirOver(0.1), 0.03 * kThickness);
    }
}

TEST_P(OnBackend, ListsGrowForATallStack) {
    constexpr int kLayers = 12;
    ContactTrial trial(stackOn(kPlane, kLayers, 0.02), backend());
    EXPECT_TRUE(trial.runsCleanlyUntil(0.5));
    EXPECT_GT(trial.simulation.effort().listGrowths, 0U);
    for (int layer = 1; layer < kLayers; ++layer)
        EXPECT_NEAR(trial.centreOf(layer)[2] - trial.centreOf(layer - 1)[2], kThickness, 0.25 * kThickness);
}

TEST_P(OnBackend, SelfContactDoesNotSlowFreeFall) {
    for (const double spacing : {0.1, kThickness, 0.5 * kThickness}) {
        ContactTrial trial(filled(R"({"cloths": [$]})", {layers(3, spacing)}), backend());
        EXPECT_TRUE(trial.runsCleanlyUntil(2, 0.13));
        EXPECT_NEAR(trial.measures.centreOfMass[2], 1.5 * spacing - 2 * kGravity, 0.002);
    }
}

TEST_P(OnBackend, SheetsThatStartTooCloseDoNotFlyApart) {
    for (const double share : {0.05, 0.5, 0.9}) {
        ContactTrial trial(
            filled(R"({"gravity": [0, 0, 0], "cloths": [$]})", {layers(2, share * kThickness)}), backend());
        EXPECT_TRUE(trial.runsCleanlyUntil(1));
        const double apart = trial.centreOf(1)[2] - trial.centreOf(0)[2];
        EXPECT_GT(apart, 0);
        EXPECT_LT(apart, 3 * kThickness);
    }
}

TEST_P(OnBackend, ACollisionKeepsMomentumAndGainsNoEnergy) {
    ContactTrial trial(filled(R"({"gravity": [0, 0, 0],
        "cloths": [{"sheet": {"size": [0.2, 0.2], "vertices": [9, 9]}, "rotate": [25, 0, 30], "translate": [0, 0.03, 0.2], "pins": [$]},
                   {"sheet": {"size": [0.2, 0.2], "vertices": [7, 8]}, "fabric": {"density": 0.6}}]})",
                              {pinAll(R"([{"time": 1, "translate": [0.4, 0, -4]}])")}),
                       backend());
    trial.at(1.0 / 60);
    trial.change([](ClothScene& setup) { setup.cloths[0].pins.clear(); });
    trial.at(0.02);
    const Measures before = trial.measures;
    EXPECT_TRUE(trial.runsCleanlyUntil(0.32));
    const Measures after = trial.measures;
    const Point shared{0.1, 0, -1};  // m/s: a quarter of the mass had all the speed
    for (std::size_t axis = 0; axis < 3; ++axis)
        EXPECT_NEAR((after.centreOfMass[axis] - before.centreOfMass[axis]) / 0.3, shared[axis], 0.005);
    EXPECT_LT(trial.centreOf(1)[2], -0.1);
    EXPECT_LT(after.kinetic + after.stretch + after.bending, 0.6 * before.kinetic);
}

TEST_P(OnBackend, AFrictionlessHeapNeverGainsEnergy) {
    ContactTrial trial(
        R"({"colliders": [{"box": {"centre": [0, 0, -0.1], "size": [3, 3, 0.2]}, "friction": 0}],
        "cloths": [{"sheet": {"size": [0.2, 0.6], "vertices": [8, 22]}, "rotate": [86, 5, 0], "translate": [0, 0, 0.33],
                    "fabric": {"stretch": 300, "friction": 0}}]})",
        backend());
    const double available = kWeight * 0.2 * 0.6 * 0.33;  // J
    double least = 0;
    for (int frame = 1; frame <= 60; ++frame) {
        ASSERT_TRUE(trial.runsCleanlyUntil(frame / 60.0));
        const Measures& now = trial.measures;
        const double energy = now.kinetic + now.gravity + now.stretch + now.bending;
        ASSERT_LT(energy, least + 0.01 * available) << "frame " << frame;
        least = std::min(least, energy);
    }
    EXPECT_LT(least, -0.5 * available);
}

TEST_P(OnBackend, PressureUnderOneLayerIsItsWeight) {
    for (const char* collider : {kPlane, kTable}) {
        ContactTrial trial(stackOn(collider, 1, 0.1), backend());
        trial.at(0.05);
        EXPECT_EQ(trial.pressureOn(0), 0);
        trial.at(0.4);
        trial.at(0.5);
        for (const float pressure : trial.frame.fields[2]) ASSERT_NEAR(pressure, kWeight, 0.05 * kWeight);
    }
}

TEST_P(OnBackend, PressureInAStackIsTheWeightThatEachLayerRestsWith) {
    for (const char* collider : {kPlane, kTable}) {
        ContactTrial trial(stackOn(collider, 3, kThickness), backend());
        trial.at(0.4);
        trial.at(0.5);
        for (int layer = 0; layer < 3; ++layer)
            EXPECT_NEAR(trial.pressureOn(layer) / kWeight, 3 - layer, 0.05 * (3 - layer));
    }
}

}  // namespace
}  // namespace weft::cloth
