#pragma once

#include <span>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft {

/// Cutting a concave face takes time quadratic in its corners: about a second at this limit.
constexpr std::size_t kMostFaceCorners = 20'000;

/// Cuts a face of three or more corners into triangles that keep its direction, as indices into `corners`.
/// The face may be concave, somewhat bent, or have holes joined to its rim by an edge walked both ways.
/// One that crosses itself still gives triangles, though they overlap.
void triangulate(std::span<const Point> corners, std::vector<Triangle>& triangles);

}  // namespace weft
