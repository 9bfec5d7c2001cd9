#pragma once

#include <vector>

#include "core/cloth/prepare/geometry.hpp"

namespace weft::cloth {

/// [node] the lowest node of its connected piece.
std::vector<std::uint32_t> findPieces(const Geometry& geometry);

/// The scene's triangles, with each corner's node renumbered by `numberOf`.
std::vector<Triangle> nodeTriangles(const Geometry& geometry, const std::vector<std::uint32_t>& numberOf);

}  // namespace weft::cloth
