#pragma once

#include <vector>

#include "core/cloth/prepare/geometry.hpp"

namespace weft::cloth {

/// Draws a node to the point `share` of the way along an edge. Nodes are the geometry's.
struct Stitch {
    std::uint32_t node = 0;
    std::uint32_t from = 0;
    std::uint32_t to = 0;  ///< the same as `from` if the point is a node; neither is `node`
    double share = 0;
    double closingTime = 0;  ///< s: it shortens evenly from the start until then
};

/// Throws BadInput if a seam does not name two runs of boundary.
std::vector<Stitch> resolveSeams(const Geometry& geometry, const Setup& setup, const Log& log);

}  // namespace weft::cloth
