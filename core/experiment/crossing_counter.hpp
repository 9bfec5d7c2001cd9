#pragma once

#include "core/experiment/scene.hpp"

namespace weft {

struct FrameCrossings {
    std::vector<Point> places;             ///< [crossing] m
    std::vector<std::uint32_t> triangles;  ///< those of the scene that take part, in rising order
};

/// Finds where the cloth passes through itself or a collider from a frame alone, so that it owes nothing to a
/// solver. A crossing is an edge through a triangle, a plane or a sphere, or a sphere through the middle of a
/// triangle. Colliders may cross each other.
class CrossingCounter {
public:
    /// `scene` must outlive the counter.
    explicit CrossingCounter(const Scene& scene);

    [[nodiscard]] FrameCrossings find(const Frame& frame) const;

private:
    using Edge = std::array<std::uint32_t, 2>;  ///< welded vertices, the lower first

    struct Findings {
        FrameCrossings crossings;
        std::vector<Edge> edges;
    };

    void findAmongTriangles(const Frame& frame, Findings& found) const;
    void findAtPlane(const Shape& plane, const std::vector<Point>& points, Findings& found) const;
    void findAtSphere(const Shape& sphere, const std::vector<Point>& points, Findings& found) const;

    const Scene& scene_;
    std::vector<Triangle> triangles_;  ///< the scene's, welded, and then the bodies'
    std::vector<Edge> edges_;          ///< of the cloth, each once
};

}  // namespace weft
