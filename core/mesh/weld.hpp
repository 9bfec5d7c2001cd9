#pragma once

#include <cstdint>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft {

/// [vertex] the first vertex at the same place: exactly, or along a seam to within the rounding of an export.
/// A vertex that others map to maps to itself.
std::vector<std::uint32_t> weldVertices(const Mesh& mesh);

inline Triangle weldedCorners(const Triangle& triangle, const std::vector<std::uint32_t>& weldedTo) {
    return {weldedTo[triangle[0]], weldedTo[triangle[1]], weldedTo[triangle[2]]};
}

inline bool isCollapsed(const Triangle& corners) {
    return corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
}

}  // namespace weft
