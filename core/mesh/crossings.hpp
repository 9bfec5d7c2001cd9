#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft {

/// An edge that goes through a triangle or its rim, with its ends strictly on either side. So one that lies
/// in the triangle's plane, ends on it or shares a corner with it does not cross.
struct Crossing {
    std::array<std::uint32_t, 2> edge;  ///< the lower number first
    std::uint32_t triangle;
    Point place;
};

/// Every crossing, by exact arithmetic, in an order that depends on the input alone. Triangles from
/// `firstObstacle` on are tested against the earlier ones, but not against each other. Without `selfToo`,
/// neither are the earlier ones. Triangles with a corner that is not finite are left out.
std::vector<Crossing> findCrossings(std::span<const Point> points, std::span<const Triangle> triangles,
                                    std::size_t firstObstacle, bool selfToo = true);

}  // namespace weft
