#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/cloth/contact/contact_scene.hpp"
#include "core/cloth/snapshot.hpp"
#include "core/cloth/step_clock.hpp"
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

/// Since the start.
struct Effort {
    std::uint64_t batches = 0;
    std::uint64_t contactRounds = 0;
    std::uint64_t contactSearches = 0;
    std::uint64_t listGrowths = 0;
};

/// A scene in motion, in SI units and the files' vertex numbers, on any back end.
class Simulation {
public:
    /// Throws BadInput. `backend` must outlive the simulation.
    Simulation(Setup setup, const Backend& backend, Log log);

    [[nodiscard]] const Scene& scene() const { return geometry_.scene; }
    [[nodiscard]] const StepPlan& plan() const { return model_->plan; }
    [[nodiscard]] const std::vector<ColliderMesh>& colliderMeshes() const { return meshes_; }
    [[nodiscard]] const Effort& effort() const { return effort_; }

    /// Returns false if `stop` ended it early. The steps taken do not depend on the times asked for. Throws
    /// RunFailure, naming the vertex and time, if the motion runs away even with shorter steps.
    bool advanceTo(double time, const std::function<bool()>& stop);
    /// At the last time reached. Fills the frame's time, positions, fields (strain, speed, and the mean
    /// contact pressure since the last call), pins and shapes.
    Measures observe(Frame* frame);

    /// Goes on with other gravity, drag, air, fabrics or pins. New pins hold their vertices where they are
    /// now. Throws BadInput, and then changes nothing.
    void change(Setup setup);
    void hold(std::uint32_t vertex, const Point& target);
    void letGo();

private:
    [[nodiscard]] Snapshot snapshot();
    void rebuild(Setup setup, Snapshot snapshot, double time);
    [[nodiscard]] StepConstants constants() const;
    [[nodiscard]] float inverseMassOf(std::uint32_t node) const;
    [[nodiscard]] std::optional<Hand> hand() const;
    [[nodiscard]] Drive nextDrive(double missingBatches) const;
    void beginTick();
    void weighForContact(std::uint32_t node, float factor);
    [[nodiscard]] std::string describe(const Fault& fault) const;
    void reportCrush(const Fault& fault);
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
    std::vector<ColliderMesh> meshes_;
    std::vector<Stitch> stitches_;

    Pins pins_;
    std::unique_ptr<Model> model_;
    std::unique_ptr<Surroundings> surroundings_;
    std::unique_ptr<ContactScene> contact_;  // null if no triangles can meet
    std::unique_ptr<Solver> solver_;
    double mass_ = 0;     // kg
    Point restCentre_{};  // m

    int setbacks_ = 0;
    StepClock clock_;
    bool tickBegins_ = false;
    bool tangled_ = false;
    Effort effort_;
    double time_ = 0;          // s: the last time reached, up to a batch before the clock's
    double lastObserved_ = 0;  // s, by the clock
    double lastCrush_ = -1e9;  // s
    std::optional<std::uint32_t> heldNode_;
    Point handTarget_{};
};

}  // namespace weft::cloth
