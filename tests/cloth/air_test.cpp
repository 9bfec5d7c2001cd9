#include <numbers>

#include "tests/cloth/contact_trial.hpp"

namespace weft::cloth {
namespace {

constexpr double kAirDensity = 1.2;  // kg/m^3
constexpr double kPressureCoefficient = 1.2;
constexpr double kSkinCoefficient = 0.02;
/// 1/m: times the square of its speed, the deceleration of a plate that faces the flow.
constexpr double kBraking = kAirDensity * (kPressureCoefficient + kSkinCoefficient) / (2 * kDensity);

std::string plate(const std::string& surroundings, double tilt = 0, double density = kDensity, int side = 5) {
    return filled(R"({$, "cloths": [{"sheet": {"size": [0.2, 0.2], "vertices": [$, $]}, "rotate": [0, $, 0],
                                     "fabric": {"density": $, "bending": 1e-3}}]})",
                  {surroundings, side, side, tilt, density});
}

double sinkingSpeedAt(double time, ContactTrial& trial) {
    const double before = meanOf(trial.at(time))[2];
    return (before - meanOf(trial.at(time + 0.1))[2]) / 0.1;
}

TEST_P(OnBackend, AFlatPlateFallsAtItsTerminalVelocity) {
    const double terminal = std::sqrt(kGravity / kBraking);
    for (const int side : {2, 5, 16}) {
        ContactTrial trial(plate(R"("air": {})", 0, kDensity, side), backend());
        const double fallen = std::log(std::cosh(kGravity * 0.3 / terminal)) / kBraking;
        EXPECT_NEAR(-meanOf(trial.at(0.3))[2], fallen, 0.02 * fallen);
        EXPECT_NEAR(sinkingSpeedAt(1, trial), terminal, 0.01 * terminal);
    }
}

TEST_P(OnBackend, AnInclinedPlateFeelsLiftAndDrag) {
    constexpr double kHeavy = 100;  // kg/m^2, so that it stays far slower than the wind
    constexpr double kWind = 10;    // m/s
    constexpr double kTime = 0.1;   // s
    for (const double degrees : {-30.0, 0.0, 15.0, 60.0}) {
        ContactTrial trial(plate(R"("gravity": [0, 0, 0], "air": {"wind": [10, 0, 0]})", degrees, kHeavy),
                           backend());
        const double angle = degrees * std::numbers::pi / 180;
        const double way =
            kAirDensity * kWind * kWind / 2 / kHeavy * kTime * kTime / 2;  // for a coefficient of 1
        const double normal = kPressureCoefficient * std::sin(angle);
        const Point moved = meanOf(trial.at(kTime));
        EXPECT_NEAR(moved[0] / way, normal * std::sin(angle) + kSkinCoefficient,
                    0.005 + 0.03 * std::abs(normal));
        EXPECT_NEAR(moved[2] / way, normal * std::cos(angle), 0.005 + 0.03 * std::abs(normal));
    }
}

TEST_P(OnBackend, WindChangesDuringARun) {
    ContactTrial trial(plate(R"("gravity": [0, 0, 0], "air": {})"), backend());
    EXPECT_NEAR(meanOf(trial.at(0.5))[2], 0, 1e-4);
    trial.change([](ClothScene& setup) { setup.air.wind = {0, 0, 3}; });
    const double carried = 3 * 0.5 - std::log(1 + kBraking * 3 * 0.5) / kBraking;
    EXPECT_NEAR(meanOf(trial.at(1))[2], carried, 0.01 * carried);
}

TEST_P(OnBackend, AirIsSwitchedOnAndOffDuringARun) {
    const double terminal = std::sqrt(kGravity / kBraking);
    ContactTrial trial(plate(R"("drag": 0)"), backend());
    EXPECT_NEAR(sinkingSpeedAt(0.4, trial), 0.45 * kGravity, 0.01);
    trial.change([](ClothScene& setup) { setup.air.density = kAirDensity; });
    EXPECT_NEAR(sinkingSpeedAt(1.4, trial), terminal, 0.01 * terminal);
    trial.change([](ClothScene& setup) { setup.air.density = 0; });
    EXPECT_NEAR(sinkingSpeedAt(2, trial), terminal + 0.55 * kGravity, 0.03);
}

TEST_P(OnBackend, AFlagInAStormStreamsWithoutCrossing) {
    ContactTrial trial(R"({"air": {"wind": [-20, 3, 0]},
        "cloths": [{"sheet": {"size": [0.45, 0.3], "vertices": [16, 11]}, "rotate": [90, 0, 0], "translate": [0.225, 0, 0],
                    "fabric": {"density": 0.08, "stretch": 500}, "pins": [{"box": [[-1, -1, -1], [0.001, 1, 1]]}]}]})",
                       backend());
    EXPECT_TRUE(trial.runsCleanlyUntil(0.7));
    EXPECT_LT(trial.centreOf(0)[0], -0.15);
}

}  // namespace
}  // namespace weft::cloth
