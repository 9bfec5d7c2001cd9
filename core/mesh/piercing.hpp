#pragma once

#include <optional>

#include "core/mesh/box_tree.hpp"

namespace weft {

using Corners = std::array<Point, 3>;

/// Where the segment goes through the triangle, rim included, with its ends strictly on either side. The
/// decision is exact, and the place is rounded.
std::optional<Point> piercing(const Point& from, const Point& to, const Corners& triangle);

/// True only if the two have no point in common.
bool evidentlyApart(const Box& box, const Corners& triangle);

}  // namespace weft
