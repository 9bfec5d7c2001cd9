#pragma once

#include <optional>

#include "core/cloth/simulation.hpp"
#include "core/experiment/crossing_counter.hpp"
#include "core/experiment/run.hpp"

namespace weft::cloth {

/// Turns a simulation's states into a run's series and frames, and counts their crossings if asked to.
class Outputs {
public:
    /// Declares the series and the scene. All that is passed by reference must outlive the outputs.
    Outputs(Simulation& simulation, const Setup& setup, std::uint64_t frameCount, RunContext& context);
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;

    /// From the next frame on. Their series is added the first time, and has no values while this is off.
    void countCrossings(bool on);

    /// Measures the simulation as it stands. This much is part of the cost of a frame.
    void observe();
    /// Sends what was last observed.
    void report(std::uint64_t index, double time);

    [[nodiscard]] const Measures& measures() const { return measures_; }
    /// In any one frame so far; nothing if they were never counted.
    [[nodiscard]] std::optional<std::size_t> mostCrossings() const;

private:
    void completeFrame(std::uint64_t index, double time);

    Simulation& simulation_;
    RunContext& context_;
    Scene scene_;
    Frame frame_;
    Measures measures_;
    std::optional<CrossingCounter> counter_;
    bool counting_ = false;
    std::size_t mostCrossings_ = 0;
};

}  // namespace weft::cloth
