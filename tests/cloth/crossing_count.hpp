#pragma once

#include <algorithm>
#include <vector>

#include "core/cloth/simulation.hpp"
#include "core/mesh/crossings.hpp"

namespace weft::cloth {

/// Of the frame's cloth with itself and with mesh colliders, by exact arithmetic.
inline std::size_t crossingsIn(const Frame& frame, const Simulation& simulation) {
    std::vector<Point> points = frame.positions;
    std::vector<Triangle> triangles = simulation.scene().triangles;
    for (Triangle& triangle : triangles) {
        for (std::uint32_t& corner : triangle) corner = simulation.scene().weldedTo[corner];
    }
    const std::size_t firstObstacle = triangles.size();
    for (const ColliderMesh& mesh : simulation.colliderMeshes()) {
        const auto first = static_cast<std::uint32_t>(points.size());
        std::ranges::copy(mesh.positionsAt(frame.time), std::back_inserter(points));
        for (const auto& [a, b, c] : mesh.triangles) triangles.push_back({first + a, first + b, first + c});
    }
    return findCrossings(points, triangles, firstObstacle).size();
}

}  // namespace weft::cloth
