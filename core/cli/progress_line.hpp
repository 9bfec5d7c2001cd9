#pragma once

#include <chrono>
#include <string>

namespace weft::cli {

/// One line on standard error that is redrawn in place. It stays silent unless that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(std::string label);
    ~ProgressLine() { erase(); }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    void show(double fraction);
    /// Makes way for other text; the next `show` draws it again.
    void erase();

private:
    using Clock = std::chrono::steady_clock;

    std::string label_;
    bool enabled_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point drawnAt_;
    int drawnWidth_ = 0;
};

}  // namespace weft::cli
