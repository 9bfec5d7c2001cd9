#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft {

/// An edge that meets a triangle with which it shares no corner.
struct Crossing {
    std::array<std::uint32_t, 2> edge;
    std::uint32_t triangle;
    Point place;
};

/// Every crossing, by exact arithmetic, in an order that depends on the input alone. Triangles from
/// `firstObstacle` on are tested against the earlier ones, but not against each other. Without `selfToo`,
/// neither are the earlier ones.
std::vector<Crossing> findCrossings(std::span<const Point> points, std::span<const Triangle> triangles,
                                    std::size_t firstObstacle, bool selfToo = true);

}  // namespace weft
