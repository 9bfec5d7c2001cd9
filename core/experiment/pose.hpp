#pragma once

#include "core/experiment/scene.hpp"

namespace weft {

/// `turn` is a quaternion of unit length: w x y z.
Point turned(const Point& point, const std::array<double, 4>& turn);

/// [vertex] m
std::vector<Point> posedPositions(const Body& body, const BodyPose& pose);

}  // namespace weft
