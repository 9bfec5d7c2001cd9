#pragma once

#include <QQuaternion>

#include "ui/viewport/picture.hpp"

namespace weft::ui {

QQuaternion orientationOf(const Shape& shape);

/// The cloth and those spheres and bodies that are small enough to be looked at with it.
Bounds visibleBounds(const Picture& picture);

/// A guess from the first frame at the room that a run will use: pinned cloth swings down from its pins, and
/// cloth above a plane falls onto it. The camera and the ground are placed by it.
Bounds expectedBounds(const Picture& first);

}  // namespace weft::ui
