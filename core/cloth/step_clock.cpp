#include "core/cloth/step_clock.hpp"

namespace weft::cloth {

double StepClock::time(std::uint64_t batchesAhead) const {
    return start_ + static_cast<double>(ticks_ * batchesPerTick() + batches_ + batchesAhead) * batchTime();
}

bool StepClock::count(std::uint64_t batches, std::uint64_t contactRounds) {
    batches_ += batches;
    batchesAtThisPace_ += batches;
    rounds_ += contactRounds;
    if (batches_ < batchesPerTick()) return false;
    batches_ = 0;
    ++ticks_;
    return true;
}

void StepClock::halve() {
    ++halvings_;
    batches_ *= 2;
    rounds_ = batchesAtThisPace_ = 0;
}

float StepClock::reconsider() {
    // Rounds in a mean batch. Halving a batch quarters the way that a steady load pushes a node in it.
    constexpr double kHard = 3.5;
    constexpr double kEasy = 1.6;
    const double rounds = static_cast<double>(rounds_) / static_cast<double>(batchesAtThisPace_);
    rounds_ = batchesAtThisPace_ = 0;
    if (rounds > kHard && halvings_ < 2) {
        halve();
        return 0.5F;
    }
    if (rounds > kEasy || halvings_ == 0) return 1;
    --halvings_;
    return 2;
}

}  // namespace weft::cloth
