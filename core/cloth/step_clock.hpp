#pragma once

#include <cstdint>

#include "core/cloth/prepare/step_plan.hpp"

namespace weft::cloth {

/// Counts a solver's batches, and halves their length for as long as contact is hard to resolve. What it
/// decides depends on the batches alone, not on how they are grouped into Drives.
class StepClock {
public:
    static constexpr int kMostHalvings = 4;

    StepClock() = default;
    StepClock(const StepPlan& plan, double start) : plan_(plan), start_(start) {}

    /// s, after so many more batches.
    [[nodiscard]] double time(std::uint64_t batchesAhead = 0) const;
    [[nodiscard]] double batchTime() const { return plan_.batchTime() / pace(); }
    [[nodiscard]] double stepTime() const { return plan_.stepTime() / pace(); }
    /// See StepConstants.
    [[nodiscard]] double pace() const { return 1U << halvings_; }
    [[nodiscard]] bool canHalve() const { return halvings_ < kMostHalvings; }

    [[nodiscard]] std::uint64_t batchesPerTick() const { return plan_.batchesPerTick << halvings_; }
    [[nodiscard]] std::uint64_t batchesLeftInTick() const { return batchesPerTick() - batches_; }
    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

    /// Counts batches that do not pass the end of a tick. Returns whether they reach it.
    bool count(std::uint64_t batches, std::uint64_t contactRounds);
    void halve();
    /// Chooses the steps for a tick that has just begun, and returns their length over that of the last.
    float reconsider();

private:
    StepPlan plan_;
    double start_ = 0;  // s
    std::uint64_t ticks_ = 0;
    std::uint64_t batches_ = 0;  // in this tick
    std::uint64_t rounds_ = 0;   // since the steps last changed, like the next
    std::uint64_t batchesAtThisPace_ = 0;
    int halvings_ = 0;
};

}  // namespace weft::cloth
