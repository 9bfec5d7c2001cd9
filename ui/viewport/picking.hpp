#pragma once

#include <optional>

#include "ui/viewport/picture.hpp"

namespace weft::ui {

/// The vertex that a click means: a visible pin within a few pixels, else the nearest corner of the triangle
/// under the pointer, else a vertex just beside the pointer. Cloth behind a sphere or a body is out of reach,
/// unless those are seen through.
std::optional<std::uint32_t> pickVertex(const Picture& picture, QPointF pixel);

}  // namespace weft::ui
