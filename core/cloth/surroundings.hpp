#pragma once

#include <vector>

#include "core/cloth/prepare/pins.hpp"
#include "core/cloth/solver.hpp"

namespace weft::cloth {

/// [the geometry's node] bit c is set if it belongs behind or within collider c. Each connected piece of
/// cloth belongs where most of it starts; one that starts on both sides gets a warning.
std::vector<std::uint64_t> findSides(const Geometry& geometry, const Setup& setup, const Log& log);

/// The fabric's own, or else 1 mm or less on a fine mesh.
double thicknessOf(const Fabric& fabric, const ClothRanges& cloth);

/// The colliders and moving pins of a scene, translated for one model.
class Surroundings {
public:
    Surroundings(const Setup& setup, const Pins& pins, const Model& model);

    /// Moving pins hold their nodes where `positions` (m, by the geometry's nodes) has them at `time`.
    [[nodiscard]] Bindings bind(const Geometry& geometry, const std::vector<std::uint64_t>& sides,
                                const std::vector<Point>& positions, double time) const;
    /// Adds the poses for a batch from `time` to `end`.
    void appendPoses(double time, double end, Drive& drive) const;
    [[nodiscard]] std::vector<Shape> shapesAt(double time) const;

private:
    std::vector<ColliderSetup> colliders_;
    std::vector<Fabric> fabrics_;
    std::vector<PinGroup> movingPins_;
    const Model& model_;
};

}  // namespace weft::cloth
