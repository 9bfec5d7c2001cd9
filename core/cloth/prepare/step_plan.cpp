#include "core/cloth/prepare/step_plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/cloth/math/node.hpp"

namespace weft::cloth {
namespace {

constexpr double kMargin = 0.985;  // the bounds are themselves a few percent high on a regular mesh

/// Follows a mode through one batch, from unit displacement and from unit velocity. `fast` and `slow` are
/// squared frequencies times the squared step. `touch` is the share of the mode that contact holds.
bool modeDecays(double fast, double slow, int steps, double lookAhead, double touch) {
    double x[2] = {1, 0};
    double v[2] = {0, 1};
    for (int start = 0; start < 2; ++start) {
        for (int step = 0; step < steps; ++step) {
            v[start] -= (fast + (step == 0 ? slow * steps : 0)) * (x[start] + lookAhead * v[start]);
            x[start] += v[start];
        }
        v[start] -= touch * (v[start] + kRecoveryShare * x[start] / steps);
    }
    const double determinant = x[0] * v[1] - x[1] * v[0];
    return std::abs(determinant) <= 1 + 1e-12 && std::abs(x[0] + v[1]) <= 1 + determinant + 1e-12;
}

double longestStableStep(const Frequencies& frequencies, int steps, double lookAhead) {
    double stable = 0;
    double unstable = 2 / std::sqrt(std::max(frequencies.membrane, frequencies.bending));
    for (int round = 0; round < 12 || (stable == 0 && round < 100); ++round) {
        const double middle = (stable + unstable) / 2;
        (isStable(frequencies, middle, steps, lookAhead) ? stable : unstable) = middle;
    }
    return stable;
}

/// In steps: loading a patch and bending it cost about three, and each step widens the halo of a typical
/// patch. Contact costs about ten.
double costOfBatch(int steps, bool withContact) {
    return (steps + 3.0) * (1 + (steps + 1) / 20.0) + (withContact ? 10 : 0);
}

}  // namespace

bool isStable(const Frequencies& frequencies, double stepTime, int steps, double lookAhead) {
    // Damping by differences between batches is at worst this much more stiffness.
    const double slow =
        (frequencies.bending + 2 * frequencies.dampedBending / (steps * stepTime)) * stepTime * stepTime;
    // Tension gives a bending mode any share of the membrane's frequency, so all must be tried.
    constexpr int kSamples = 256;
    for (int sample = kSamples; sample >= 0; --sample) {
        const double frequency = std::sqrt(frequencies.membrane) * stepTime * sample / kSamples;
        if (!modeDecays(frequency * frequency, slow, steps, lookAhead, 0)) return false;
        if (!frequencies.withContact) continue;
        for (const double touch : {0.25, 1.0}) {
            if (!modeDecays(frequency * frequency, slow, steps, lookAhead, touch)) return false;
        }
    }
    return modeDecays(frequencies.membrane * stepTime * stepTime, 0, steps, lookAhead, 0);
}

StepPlan planSteps(const Frequencies& frequencies, int mostSteps, double caution) {
    // s. Colliders and keys are sampled once a batch. Triangles also push each other only that often, and in
    // longer batches would be too soft for the load on a fold.
    const double longestBatch = frequencies.withContact ? 1.0 / 2400 : 1.0 / 1200;
    if (frequencies.withContact) mostSteps = std::min(mostSteps, 6);  // by measurement, on a pile
    StepPlan best;
    double leastCost = std::numeric_limits<double>::infinity();
    for (int steps = 1; steps <= mostSteps; ++steps) {
        for (const double lookAhead : {0.1, 0.125, 0.15, 0.2, 0.25, 0.3, 0.4}) {
            const double longest = kMargin * caution * longestStableStep(frequencies, steps, lookAhead);
            const double batches =
                std::ceil(StepPlan::kTick / std::min(longestBatch, longest * steps) - 1e-9);
            const double cost = batches * costOfBatch(steps, frequencies.withContact);
            if (cost < leastCost) {
                leastCost = cost;
                best = {static_cast<std::uint64_t>(std::min(batches, 1e18)), steps, lookAhead};
            }
        }
    }
    return best;
}

}  // namespace weft::cloth
