#pragma once

// The interface that a back end fills. Units and node numbers are the Model's.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/cloth/contact/contact_model.hpp"
#include "core/cloth/math/air.hpp"
#include "core/cloth/math/measure.hpp"
#include "core/cloth/math/steering.hpp"
#include "core/cloth/model.hpp"

namespace weft::cloth {

enum class QuadOrder {
    IndependentSets,  ///< the quads of one CPU vector add to different nodes
    MemoryBanks,      ///< the quads of one GPU warp use different banks of shared memory
};

/// What a back end asks of its patches.
struct PatchLimits {
    std::uint32_t capacity = 0;    ///< the most nodes, halo included
    std::uint32_t concurrent = 1;  ///< how many the device runs at a time
    std::uint32_t smallest = 1;    ///< fewer owned nodes are not worth a patch
    QuadOrder order = QuadOrder::IndependentSets;
};

struct State {
    std::vector<NodePosition> positions;
    std::vector<NodeLaps> laps;
    std::vector<NodeVelocity> velocities;
};

/// How nodes relate to the things around the cloth.
struct Bindings {
    std::uint32_t colliderCount = 0;
    std::vector<NodeSides> sides;  ///< [node], or empty without colliders
    std::uint32_t motionCount = 0;
    std::vector<MovingPin> movingPins;
    std::vector<AirNode> airNodes;  ///< [node], or empty without air
    std::vector<FarEdge> farEdges;
    const ContactModel* contact = nullptr;  ///< null if no triangles can meet; read only by makeSolver
};

/// What those things do during a run of batches.
struct Drive {
    static constexpr std::uint32_t kMostBatches = 256;

    std::uint32_t batches = 0;
    StepConstants constants{};
    std::vector<ColliderPose> colliders;  ///< [batch][collider]
    std::vector<PinPose> pins;            ///< [batch][motion]
    std::vector<MeshPose> bodies;         ///< [batch + 1][moving body]
    std::vector<float> times;             ///< [batch] s, at its end
    std::optional<Hand> hand;
    bool lastResort = false;  ///< see ContactBatch
};

/// The first batch of a Drive in which something befell a node, and the lowest such node.
struct Fault {
    std::uint32_t batch = 0;
    std::uint32_t node = 0;
};

inline std::optional<Fault> faultOf(FaultCode code) {
    if (code == kNoFaultCode) return std::nullopt;
    return Fault{static_cast<std::uint32_t>(code >> 32U), static_cast<std::uint32_t>(code)};
}

struct DriveResult {
    /// If set, state() is what it was before the Drive, and nothing else may be used.
    std::optional<Fault> runaway;
    std::uint32_t batches = 0;  ///< how many were taken; fewer than asked if contact had to stop
    bool needsShorterSteps = false;
    std::uint32_t contactRounds = 0;
    std::uint32_t contactSearches = 0;
    std::optional<Fault> crush;
    bool listsGrew = false;
};

/// Clears what the last Drive reported.
inline void beginDrive(DriveStatus& status) {
    status.crush = kNoFaultCode;
    status.contact.halt = Halt::None;
    status.contact.needed = {};
    status.contact.rounds = status.contact.searches = 0;
}

inline DriveResult resultOf(const Drive& drive, const DriveStatus& status) {
    const ContactProgress& contact = status.contact;
    if (contact.halt == Halt::NeedsRoom)
        return {.listsGrew = true};  // the back end has returned to the Drive's start
    return {faultOf(status.runaway),
            contact.halt == Halt::None ? drive.batches : contact.haltedBatch,
            contact.halt == Halt::NeedsShorterSteps,
            contact.rounds,
            contact.searches,
            faultOf(status.crush)};
}

/// Valid until the solver is next used.
struct Observation {
    std::span<const Totals> patches;
    std::span<const NodeSample> nodes;  ///< empty unless asked for
};

class Solver {
public:
    virtual ~Solver() = default;

    virtual DriveResult advance(const Drive& drive) = 0;
    /// Converts the state to steps that are `factor` times as long, which must be a power of two.
    virtual void scaleSteps(float factor) = 0;
    /// Gives a node that a hand has held its own mass back.
    virtual void release(std::uint32_t node, float inverseMass) = 0;
    /// Only with Bindings::contact, like the next.
    virtual std::vector<NodeTraits> contactTraits() = 0;
    virtual void setContactTraits(const std::vector<NodeTraits>& traits) = 0;
    /// See Moment for `lag`.
    virtual Observation observe(float lag, bool withNodes) = 0;
    virtual State state() = 0;
};

class Backend {
public:
    virtual ~Backend() = default;

    [[nodiscard]] virtual PatchLimits patchLimits() const = 0;
    /// `model` must outlive the solver.
    [[nodiscard]] virtual std::unique_ptr<Solver> makeSolver(const Model& model, Bindings bindings,
                                                             State state) const = 0;
};

}  // namespace weft::cloth
