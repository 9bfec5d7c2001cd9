#pragma once

// The interface that a back end fills. Units and node numbers are the Model's.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/cloth/math/contact.hpp"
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
};

/// What those things do during a run of batches.
struct Drive {
    static constexpr std::uint32_t kMostBatches = 256;

    std::uint32_t batches = 0;
    StepConstants constants{};
    std::vector<ColliderPose> colliders;  ///< [batch][collider]
    std::vector<PinPose> pins;            ///< [batch][motion]
    std::optional<Hand> hand;
};

/// The first batch of a Drive in which a node ran away, and the lowest such node.
struct Fault {
    std::uint32_t batch = 0;
    std::uint32_t node = 0;
};

/// Valid until the solver is next used.
struct Observation {
    std::span<const Totals> patches;
    std::span<const NodeSample> nodes;  ///< empty unless asked for
};

class Solver {
public:
    virtual ~Solver() = default;

    /// After a fault, state() is what it was before this call, and nothing else may be used.
    virtual std::optional<Fault> advance(const Drive& drive) = 0;
    /// Gives a node that a hand has held its own mass back.
    virtual void release(std::uint32_t node) = 0;
    /// See sampleNode for `lag`.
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
