#include "core/cloth/step_clock.hpp"

#include <gtest/gtest.h>

namespace weft::cloth {
namespace {

constexpr StepPlan kPlan{.batchesPerTick = 10, .steps = 4};

/// Counts the rest of the tick, and returns the factor on the next one's steps.
float finishTick(StepClock& clock, std::uint64_t roundsPerBatch) {
    const std::uint64_t left = clock.batchesLeftInTick();
    EXPECT_TRUE(clock.count(left, left * roundsPerBatch));
    return clock.reconsider();
}

TEST(StepClock, CountsBatchesAndTicksFromItsStart) {
    StepClock clock(kPlan, 2);
    EXPECT_DOUBLE_EQ(clock.stepTime(), 1.0 / 2400);
    EXPECT_FALSE(clock.count(3, 0));
    EXPECT_DOUBLE_EQ(clock.time(), 2 + 3.0 / 600);
    EXPECT_DOUBLE_EQ(clock.time(2), 2 + 5.0 / 600);
    EXPECT_TRUE(clock.count(7, 0));
    EXPECT_EQ(clock.ticks(), 1U);
    EXPECT_DOUBLE_EQ(clock.time(), 2 + 1.0 / 60);
}

TEST(StepClock, HalvingKeepsTheTimeAndTheEndOfTheTick) {
    StepClock clock(kPlan, 0);
    finishTick(clock, 1);
    clock.count(3, 0);
    const double now = clock.time();
    for (int halvings = 1; halvings <= StepClock::kMostHalvings; ++halvings) {
        ASSERT_TRUE(clock.canHalve());
        clock.halve();
        EXPECT_EQ(clock.time(), now);
        EXPECT_DOUBLE_EQ(clock.batchTime(), 1.0 / (600 << halvings));
        EXPECT_DOUBLE_EQ(clock.time(clock.batchesLeftInTick()), 2.0 / 60);
    }
    EXPECT_FALSE(clock.canHalve());
}

TEST(StepClock, HardContactShortensStepsAndEasyContactRestoresThem) {
    StepClock clock(kPlan, 0);
    double length = 1;
    for (int tick = 0; tick < 20; ++tick) length *= finishTick(clock, 30);
    EXPECT_LT(length, 1);
    EXPECT_DOUBLE_EQ(clock.stepTime(), length * kPlan.stepTime());
    EXPECT_TRUE(clock.canHalve());  // one is kept for a batch that fails

    for (int tick = 0; tick < 100; ++tick) length *= finishTick(clock, 1);
    EXPECT_EQ(length, 1);
    EXPECT_EQ(clock.stepTime(), kPlan.stepTime());
    EXPECT_DOUBLE_EQ(clock.time(), 2);
}

TEST(StepClock, DecidesAlikeHoweverBatchesAreGrouped) {
    StepClock whole(kPlan, 0);
    StepClock single(kPlan, 0);
    for (const std::uint64_t rounds : {1, 20, 13, 5, 30, 2, 4, 0, 1, 12}) {
        while (!single.count(1, rounds)) {
        }
        EXPECT_EQ(single.reconsider(), finishTick(whole, rounds));
        EXPECT_EQ(single.time(), whole.time());
    }
}

}  // namespace
}  // namespace weft::cloth
