#include "tests/cloth/contact_trial.hpp"
#include "tests/cloth/dice.hpp"
#include "tests/cloth/mesh_files.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

/// Seeds past the first few are the hardest of a longer run.
constexpr std::uint32_t kThrowSeeds[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 52};
constexpr std::uint32_t kHeapSeeds[] = {100, 101, 102, 103, 114, 138};
constexpr double kTopSpeed = 20;  // m/s
constexpr double kReach = 0.23;   // m: no sheet extends farther from its middle

Point times(const Point& point, double factor) {
    return {point[0] * factor, point[1] * factor, point[2] * factor};
}

/// The member that gives a cloth its shape: a regular grid, or a wavy one with uneven triangles.
std::string randomShape(Dice& dice, const ScratchFolder& folder) {
    const double width = dice.between(0.12, 0.3);
    const double length = dice.between(0.12, 0.3);
    const int columns = dice.whole(3, 13);
    const int rows = dice.whole(3, 13);
    if (dice.whole(0, 1) == 0)
        return filled(R"("sheet": {"size": [$, $], "vertices": [$, $]})", {width, length, columns, rows});
    const auto place = [&](int i, int j) {
        const Point jitter = dice.inCube(0.24);
        const double u = (i + jitter[0]) / columns - 0.45;
        const double v = (j + jitter[1]) / rows - 0.45;
        return Point{width * u, length * v, 0.015 * std::sin(7 * u + 4 * v)};
    };
    const std::string name = fmt::format("sheet{}.obj", folder.entries());
    folder.write(name, gridObj(columns, rows, place));
    return filled(R"("mesh": "$")", {name});
}

std::string randomCloth(Dice& dice, const ScratchFolder& folder, const Point& place,
                        const std::string& pins) {
    return filled(
        R"({$, "rotate": $, "translate": $, "pins": [$],
                      "fabric": {"density": $, "stretch": $, "bending": $, "thickness": $, "friction": $}})",
        {randomShape(dice, folder), dice.inCube(180), place, pins, dice.scale(0.05, 0.5),
         dice.scale(100, 5000), dice.scale(1e-7, 1e-3), dice.scale(2e-4, 4e-3), dice.between(0, 1)});
}

/// Two to four sheets that pins set on their way to meet at the origin.
struct Throw {
    std::string experiment;
    double meetingTime = 0;  ///< s
};

Throw randomThrow(std::uint32_t seed, const ScratchFolder& folder, bool selfContact) {
    constexpr std::array<Point, 4> kCorners{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
    Dice dice(seed);
    const double fastest = seed % 2 == 0 ? kTopSpeed : dice.scale(2, kTopSpeed);
    const double meetingTime = 2.5 * kReach / fastest;
    const int count = dice.whole(2, 4);
    std::string cloths;
    for (int index = 0; index < count; ++index) {
        const double speed = fastest * (index == 0 ? 1 : dice.between(0.6, 1));
        const Point velocity = times(kCorners[index], -speed / std::sqrt(3.0));
        const std::string pins = pinAll(filled(R"([{"time": 1, "translate": $}])", {velocity}));
        cloths += (index > 0 ? "," : "") + randomCloth(dice, folder, times(velocity, -meetingTime), pins);
    }
    return {filled(R"({"gravity": [0, 0, 0], "self_contact": $, "cloths": [$]})",
                   {selfContact ? "true" : "false", cloths}),
            meetingTime};
}

/// Reading an uneven mesh rightly warns of its slivers and mixed winding.
void acceptMeshes(ContactTrial& trial) {
    EXPECT_THAT(trial.warnings, testing::Not(testing::HasSubstr("crossed")));
    trial.warnings.clear();
}

void release(ContactTrial& trial, const Throw& thrown) {
    acceptMeshes(trial);
    trial.at(0.1 * thrown.meetingTime);
    trial.change([](Setup& setup) {
        for (ClothSetup& cloth : setup.cloths) cloth.pins.clear();
    });
}

TEST_P(OnBackend, RandomSheetsThrownAtEachOtherNeverCross) {
    for (const std::uint32_t seed : kThrowSeeds) {
        const ScratchFolder folder;
        const Throw thrown = randomThrow(seed, folder, true);
        ContactTrial trial(thrown.experiment, backend(), folder / ".");
        release(trial, thrown);
        EXPECT_TRUE(trial.runsCleanlyUntil(4 * thrown.meetingTime, thrown.meetingTime / 23.7))
            << "seed " << seed;
    }
}

TEST_P(OnBackend, TheSameThrowsCrossWithoutSelfContact) {
    for (const std::uint32_t seed : kThrowSeeds) {
        const ScratchFolder folder;
        const Throw thrown = randomThrow(seed, folder, false);
        ContactTrial trial(thrown.experiment, backend(), folder / ".");
        release(trial, thrown);
        EXPECT_GT(trial.crossedFramesUntil(1.5 * thrown.meetingTime, thrown.meetingTime / 23.7), 0)
            << "seed " << seed;
    }
}

TEST_P(OnBackend, RandomSheetsThrownOnAHeapNeverCross) {
    for (const std::uint32_t seed : kHeapSeeds) {
        const ScratchFolder folder;
        Dice dice(seed);
        std::string cloths;
        for (int index = 0; index < 3; ++index)
            cloths +=
                (index > 0 ? "," : "") + randomCloth(dice, folder, {0, 0, (2 * index + 2) * kReach}, "");
        const double speed = seed % 3 == 0 ? kTopSpeed : dice.scale(3, kTopSpeed);
        const double runUp = 2 * kReach / speed;  // s, in which they fall by kReach
        const char* const floor =
            seed % 2 == 0 ? R"({"plane": {}})" : R"({"box": {"centre": [0, 0, -0.1], "size": [2, 2, 0.2]}})";
        ContactTrial trial(filled(R"({"gravity": [0, 0, $], "cloths": [$], "colliders": [$]})",
                                  {-speed / runUp, cloths, floor}),
                           backend(), folder / ".");
        acceptMeshes(trial);
        trial.at(runUp);
        trial.change([](ClothScene& setup) { setup.gravity = {0, 0, -kGravity}; });
        EXPECT_TRUE(trial.runsCleanlyUntil(4 * runUp + 0.1, runUp / 11.3)) << "seed " << seed;
    }
}

}  // namespace
}  // namespace weft::cloth
