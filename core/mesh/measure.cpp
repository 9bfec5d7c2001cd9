#include "core/mesh/measure.hpp"

#include "core/mesh/geometry.hpp"

namespace weft {

MeshBounds boundsOf(const Mesh& mesh) {
    if (mesh.triangles.empty()) return {};
    const Point& start = mesh.positions[mesh.triangles.front()[0]];
    MeshBounds bounds{start, start};
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t vertex : triangle) {
            for (int axis = 0; axis < 3; ++axis) {
                bounds.low[axis] = std::min(bounds.low[axis], mesh.positions[vertex][axis]);
                bounds.high[axis] = std::max(bounds.high[axis], mesh.positions[vertex][axis]);
            }
        }
    }
    return bounds;
}

double areaOf(const Mesh& mesh) {
    double twiceArea = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        twiceArea +=
            geometry::length(geometry::areaNormal(mesh.positions[a], mesh.positions[b], mesh.positions[c]));
    }
    return twiceArea / 2;
}

}  // namespace weft
