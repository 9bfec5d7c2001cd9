#include "core/cli/progress_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "core/cli/terminal.hpp"

namespace weft::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawPeriod{100};
constexpr int kBarWidth = 24;

std::string timeLeft(double elapsed, double fraction) {
    if (elapsed < 1 || fraction <= 0) return {};
    const double seconds = std::ceil(elapsed * (1 - fraction) / fraction);
    if (seconds < 120) return fmt::format(", {:.0f} s left", seconds);
    if (seconds < 7200) return fmt::format(", {:.0f} min left", seconds / 60);
    return fmt::format(", {:.1f} h left", seconds / 3600);
}

}  // namespace

ProgressLine::ProgressLine(std::string label) : label_(std::move(label)), enabled_(notesGoToTerminal()) {}

void ProgressLine::show(double fraction) {
    if (!enabled_ || !std::isfinite(fraction)) return;
    const Clock::time_point now = Clock::now();
    if (drawnWidth_ > 0 && now - drawnAt_ < kRedrawPeriod) return;
    fraction = std::clamp(fraction, 0.0, 1.0);
    const std::string bar(static_cast<std::size_t>(fraction * kBarWidth), '#');
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    const std::string line = fmt::format("{} [{:<{}}] {:.0f}%{}", label_, bar, kBarWidth,
                                         std::floor(100 * fraction), timeLeft(elapsed, fraction));
    drawnWidth_ = std::max(drawnWidth_, static_cast<int>(line.size()));
    drawnAt_ = now;
    std::fprintf(stderr, "\r%-*s", drawnWidth_, line.c_str());
}

void ProgressLine::erase() {
    if (drawnWidth_ > 0) std::fprintf(stderr, "\r%*s\r", drawnWidth_, "");
    drawnWidth_ = 0;
}

}  // namespace weft::cli
