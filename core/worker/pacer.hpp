#pragma once

#include <algorithm>
#include <chrono>

namespace weft::worker {

/// Says when frames are due in real time. Lost time is written off, so a run never races to catch up.
class Pacer {
public:
    using Clock = std::chrono::steady_clock;

    void setFrameRate(double perSecond) {
        constexpr double kLongestPeriod = 86'400;  // s; keeps the clock's ticks from overflowing
        const std::chrono::duration<double> period(perSecond > 0 ? std::min(1 / perSecond, kLongestPeriod)
                                                                 : 0);
        period_ = std::chrono::round<Clock::duration>(period);
    }

    /// For a run that is ready at `now`.
    [[nodiscard]] Clock::time_point nextTurn(Clock::time_point now) const {
        return std::max(lastTurn_ + period_, now);
    }

    /// Pass the time that was due rather than that of waking, or oversleeping would add up.
    void took(Clock::time_point turn) { lastTurn_ = turn; }

private:
    Clock::duration period_{};
    Clock::time_point lastTurn_ = Clock::time_point::min();
};

}  // namespace weft::worker
