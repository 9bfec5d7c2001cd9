#pragma once

#include <optional>

#include "ui/viewport/camera.hpp"
#include "ui/viewport/surface.hpp"

namespace weft::ui {

/// The vertex that a click means: a visible pin within a few pixels, else the nearest corner of the triangle
/// under the pointer, else a vertex just beside the pointer. Cloth behind a sphere is out of reach.
std::optional<std::uint32_t> pickVertex(const Surface& surface, const Frame& frame,
                                        const std::vector<std::uint32_t>& pinned, const Camera& camera,
                                        QPointF pixel);

}  // namespace weft::ui
