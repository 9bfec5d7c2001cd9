#pragma once

#include <cstdint>

namespace weft::cloth {

/// Upper bounds on the squared frequencies of the two forces alone, in 1/s^2.
struct Frequencies {
    double membrane = 0;
    double bending = 0;
    double dampedBending = 0;  ///< 1/s: the same bound times the fabric's damping time
    bool withContact = false;  ///< between triangles, which adds an impulse after each batch
};

/// Stretching is stepped at its own limit. Bending, which is slower, acts as one impulse at the start of a
/// batch.
struct StepPlan {
    /// A whole number of batches fills 1/60 s, whatever the frame rate, so that the usual rates land on a
    /// batch.
    static constexpr double kTick = 1.0 / 60;

    std::uint64_t batchesPerTick = 1;
    int steps = 1;         ///< in a batch
    double lookAhead = 0;  ///< see StepConstants

    [[nodiscard]] double batchTime() const { return kTick / static_cast<double>(batchesPerTick); }
    [[nodiscard]] double stepTime() const { return batchTime() / steps; }
};

/// Whether a batch leaves every linear mode within the bounds from growing, resonances with the impulses
/// included.
bool isStable(const Frequencies& frequencies, double stepTime, int steps, double lookAhead);

/// The stable plan that is expected to run fastest, with its step shortened by the factor `caution`.
StepPlan planSteps(const Frequencies& frequencies, int mostSteps, double caution);

}  // namespace weft::cloth
