#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/cloth/surroundings.hpp"

namespace weft::cloth {

struct Measures {
    double kinetic = 0;  ///< J, like the next three
    double gravity = 0;  ///< zero at the start
    double stretch = 0;
    double bending = 0;
    double largestStrain = 0;
    double meanStrain = 0;
    Point centreOfMass{};  ///< m
};

/// A scene in motion, in SI units and the files' vertex numbers, on any back end.
class Simulation {
public:
    /// Throws BadInput. `backend` must outlive the simulation.
    Simulation(Setup setup, const Backend& backend, Log log);

    [[nodiscard]] const Scene& scene() const { return geometry_.scene; }
    [[nodiscard]] const StepPlan& plan() const { return model_->plan; }

    /// Returns false if `stop` ended it early. The steps taken do not depend on the times asked for. Throws
    /// RunFailure, naming the vertex and time, if the motion runs away even with shorter steps.
    bool advanceTo(double time, const std::function<bool()>& stop);
    /// At the last time reached. Fills the frame's time, positions, fields (strain and speed), pins and
    /// shapes.
    Measures observe(Frame* frame);

    /// Goes on with other gravity, drag, fabrics or pins. New pins hold their vertices where they are now.
    /// Throws BadInput, and then changes nothing.
    void change(Setup setup);
    void hold(std::uint32_t vertex, const Point& target);
    void letGo();

private:
    /// By the geometry's nodes.
    struct Snapshot {
        std::vector<Point> positions;   ///< m
        std::vector<Point> velocities;  ///< m/s; empty at the start
    };

    [[nodiscard]] double solverTime() const;
    [[nodiscard]] Snapshot snapshot();
    void rebuild(Setup setup, const Snapshot& snapshot, double time);
    [[nodiscard]] StepConstants constants() const;
    [[nodiscard]] std::optional<Hand> hand() const;
    void recover(const Fault& fault);
    void fillFrame(std::span<const NodeSample> samples, Frame& frame) const;
    /// Passes on each message once, however often the model is rebuilt.
    [[nodiscard]] Log logOnce();

    Setup setup_;
    const Backend& backend_;
    Log log_;
    std::set<std::string> logged_;
    Geometry geometry_;
    std::vector<std::uint64_t> sides_;

    Pins pins_;
    std::unique_ptr<Model> model_;
    std::unique_ptr<Surroundings> surroundings_;
    std::unique_ptr<Solver> solver_;
    double mass_ = 0;     // kg
    Point restCentre_{};  // m

    int setbacks_ = 0;
    double epoch_ = 0;           // s: when the model was built
    std::uint64_t batches_ = 0;  // since then
    double time_ = 0;            // s: the last time reached, up to a batch before the solver's
    std::optional<std::uint32_t> heldNode_;
    Point handTarget_{};
};

}  // namespace weft::cloth
