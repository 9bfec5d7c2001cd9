// Cloth in motion, against mechanics.

#include <gmock/gmock.h>

#include <numbers>

#include "core/io/errors.hpp"
#include "tests/cloth/backend_test.hpp"

namespace weft::cloth {
namespace {

using testing::HasSubstr;

double totalEnergy(const Measures& now) {
    return now.kinetic + now.gravity + now.stretch + now.bending;
}

TEST_P(OnBackend, FallsFreelyAnywhereAndAnyDistance) {
    ClothScene setup = sheetScene({{0.3, 0.3}, {6, 6}}, isotropic(100, 0.3, 1e-5));
    setup.cloths[0].translate = {-4000, 90000, 50};
    setup.cloths[0].rotate = {20, 30, 40};
    setup.cloths[0].fabric.damping = 1e-3;
    Trial trial(setup, backend());
    const Point centre = meanOf(trial.at(5));
    EXPECT_NEAR(centre[0], -4000, 1e-4);
    EXPECT_NEAR(centre[1], 90000, 1e-4);
    EXPECT_NEAR(centre[2], 50 - kGravity * 12.5, 0.02);
    EXPECT_LT(trial.measures.largestStrain, 1e-4);
    EXPECT_NEAR(trial.frame.fields[1][7], kGravity * 5, 0.02);
}

TEST_P(OnBackend, DragGivesItsTerminalSpeed) {
    ClothScene setup = sheetScene({{1, 1}, {4, 4}}, isotropic(100, 0.3, 1e-5));
    setup.drag = 400;
    Trial trial(setup, backend());
    const double before = meanOf(trial.at(1))[2];
    EXPECT_NEAR(before - meanOf(trial.at(2))[2], kGravity / 400, 1e-5);
}

TEST_P(OnBackend, HingedPlateKeepsThePeriodOfAPendulumWhateverItsDamping) {
    constexpr double kAngle = 0.1;
    ClothScene setup = sheetScene({{0.3, 0.1}, {7, 3}}, isotropic(1000, 0.3, 1e-2));
    setup.cloths[0].fabric.damping = 1e-3;
    setup.cloths[0].pins.push_back(slab(0, -1, -0.15));
    setup.gravity = {kGravity * std::cos(kAngle), 0, -kGravity * std::sin(kAngle)};
    const double period = 2 * std::numbers::pi * std::sqrt(2 * 0.3 / (3 * kGravity));
    Trial trial(setup, backend());
    EXPECT_NEAR(trial.at(period / 4)[13][2], -0.3 * std::sin(kAngle), 1e-3);
    EXPECT_NEAR(trial.at(2.5 * period)[13][2], -0.3 * std::sin(2 * kAngle), 1e-3);
}

TEST_P(OnBackend, DampingCalmsAVibratingBeam) {
    ClothScene setup = sheetScene({{0.11, 0.02}, {12, 3}}, isotropic(200, 0, 5e-3));
    setup.cloths[0].pins.push_back(slab(0, -1, -0.045));
    const auto vibration = [&](double damping) {
        setup.cloths[0].fabric.damping = damping;
        Trial trial(setup, backend());
        double most = 0;
        for (int sample = 0; sample < 60; ++sample) {
            trial.at(0.5 + sample / 1000.0);
            most = std::max(most, trial.measures.kinetic);
        }
        return most;
    };
    // A viscous time takes the first mode's energy at the rate of that time by its squared frequency.
    const double squaredFrequency = 3.516 * 3.516 * 5e-3 / (kDensity * 1e-4);
    EXPECT_NEAR(std::log(vibration(0) / vibration(1e-3)) / 0.53, 1e-3 * squaredFrequency, 0.4);
}

TEST_P(OnBackend, SwingNeverGainsEnergyAndLosesLittle) {
    Trial trial(swingScene(24), backend());
    double last = 0;
    for (int frame = 1; frame <= 40; ++frame) {
        trial.at(frame / 20.0);
        EXPECT_LT(totalEnergy(trial.measures), last + 0.002) << frame;
        last = totalEnergy(trial.measures);
        if (frame == 6) {
            EXPECT_GT(last, -0.01 * trial.measures.kinetic);
        }
    }
}

TEST_P(OnBackend, FramesDoNotChangeThePhysics) {
    Trial once(swingScene(20), backend());
    Trial often(swingScene(20), backend());
    for (int frame = 1; frame < 37; ++frame) often.at(0.4 * frame / 37);
    EXPECT_EQ(once.at(0.4), often.at(0.4));

    Trial falling(sheetScene({{1, 1}, {3, 3}}, isotropic(100, 0.3, 1e-5)), backend());
    EXPECT_NEAR(falling.at(0.3337)[4][2], -kGravity * 0.3337 * 0.3337 / 2, 5e-5);
}

TEST_P(OnBackend, PinsFollowTheirKeysWithoutWrappingAngles) {
    ClothScene setup = sheetScene({{1, 0.2}, {9, 3}}, isotropic(100, 0.3, 1e-5));
    setup.cloths[0].pins.push_back(slab(0, 0.5, 1));
    setup.cloths[0].pins[0].motion.keys = {{1, {0, 0, 0.2}, {450, 0, 0}}};
    Trial trial(setup, backend());
    EXPECT_LT(distance(trial.at(0.4)[26], {0.5, -0.1, 0.08}), 1e-6);
    EXPECT_LT(distance(trial.at(1.5)[26], {0.5, 0, 0.3}), 1e-6);
}

TEST_P(OnBackend, TearingStopsTheRunAndNamesVertexAndTime) {
    ClothScene setup = sheetScene({{0.1, 0.1}, {3, 3}}, isotropic(100, 0.3, 1e-5));
    setup.cloths[0].pins = {{{0}}, {{8}, {}, {{{1, {1e5, 0, 0}}}}}};
    Trial trial(setup, backend());
    EXPECT_THAT([&] { trial.at(1); }, testing::ThrowsMessage<RunFailure>(
                                          testing::ContainsRegex("vertex [0-8] of cloths.0 at t = 0.0")));
}

TEST_P(OnBackend, ExtremeStretchGoesOnWithShorterSteps) {
    ClothScene setup = sheetScene({{0.1, 0.1}, {5, 5}}, isotropic(100, 0, 1e-6));
    setup.drag = 20;
    setup.cloths[0].pins = {slab(0, -1, -0.05), slab(0, 0.05, 1)};
    setup.cloths[0].pins[1].motion.keys = {{0.5, {10, 0, 0}}};
    Trial trial(setup, backend());
    EXPECT_NEAR(trial.at(1)[12][0], 5, 0.01);
    EXPECT_THAT(trial.warnings, HasSubstr("shorter steps"));
}

TEST_P(OnBackend, FabricGravityAndPinsChangeDuringARun) {
    ClothScene setup = sheetScene({{1, 0.1}, {9, 3}}, isotropic(1000, 0, 1e-5));
    setup.gravity = {-kGravity, 0, 0};
    Trial trial(setup, backend());
    const double top = trial.at(0.2)[17][0];

    setup.drag = 100;
    setup.cloths[0].pins.push_back(slab(0, 0.5, 1));
    setup.cloths[0].fabric = isotropic(200, 0, 1e-5);
    trial.simulation.change(setup);
    EXPECT_NEAR(trial.at(1.5)[17][0], top, 1e-7);
    EXPECT_NEAR(top - 1 - trial.frame.positions[9][0], kDensity * kGravity / 400, 1e-4);

    setup.gravity = {-2 * kGravity, 0, 0};
    trial.simulation.change(setup);
    setup.cloths[0].pins.push_back({{999}});
    EXPECT_THROW(trial.simulation.change(setup), BadInput);
    EXPECT_NEAR(top - 1 - trial.at(3)[9][0], kDensity * kGravity / 200, 2e-4);
}

TEST_P(OnBackend, HandCarriesTheClothCannotTearItAndLetsGo) {
    ClothScene setup = sheetScene({{0.5, 0.5}, {9, 9}}, isotropic(1000, 0.3, 1e-5));
    setup.drag = 5;
    Trial loose(setup, backend());
    loose.simulation.hold(40, {0.2, 0, 0.5});
    EXPECT_LT(distance(loose.at(2)[40], {0.2, 0, 0.5}), 0.01);
    loose.simulation.letGo();
    const double before = meanOf(loose.at(4))[2];
    EXPECT_NEAR(before - meanOf(loose.at(5))[2], kGravity / 5, 0.01);

    setup.cloths[0].pins.push_back({{0}});
    Trial tied(setup, backend());
    tied.simulation.hold(80, {100, 0, 0});
    EXPECT_LT(distance(tied.at(1)[80], {-0.25, -0.25, 0}), 0.8);
}

}  // namespace
}  // namespace weft::cloth
