#include "core/cloth/prepare/pieces.hpp"

#include <algorithm>
#include <numeric>

namespace weft::cloth {

std::vector<std::uint32_t> findPieces(const Geometry& geometry) {
    std::vector<std::uint32_t> parent(geometry.rest.size());
    std::iota(parent.begin(), parent.end(), 0);
    const auto rootOf = [&](std::uint32_t node) {
        while (parent[node] != node) node = parent[node] = parent[parent[node]];
        return node;
    };
    for (const Quad& quad : geometry.quads) {
        for (std::size_t corner = 1; corner < 4; ++corner) {
            const std::uint32_t a = rootOf(quad.stencil[0]);
            const std::uint32_t b = rootOf(quad.stencil[corner]);
            parent[std::max(a, b)] = std::min(a, b);
        }
    }
    for (std::uint32_t node = 0; node < parent.size(); ++node) parent[node] = rootOf(node);
    return parent;
}

std::vector<Triangle> nodeTriangles(const Geometry& geometry, const std::vector<std::uint32_t>& numberOf) {
    std::vector<Triangle> triangles = geometry.scene.triangles;
    for (Triangle& triangle : triangles) {
        for (std::uint32_t& corner : triangle) corner = numberOf[geometry.nodeOf[corner]];
    }
    return triangles;
}

}  // namespace weft::cloth
