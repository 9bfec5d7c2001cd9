#pragma once

// Bridges between the plain arrays of the interfaces and Eigen.

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <numbers>

#include "core/mesh/mesh.hpp"

namespace weft::cloth {

using Vector = Eigen::Vector3d;

inline Vector vectorOf(const Point& point) {
    return {point[0], point[1], point[2]};
}

inline Point pointOf(const Vector& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// Degrees about the fixed x, then y, then z axes.
inline Eigen::Quaterniond rotationOf(const Point& degrees) {
    const Vector angles = vectorOf(degrees) * (std::numbers::pi / 180);
    return Eigen::AngleAxisd(angles.z(), Vector::UnitZ()) * Eigen::AngleAxisd(angles.y(), Vector::UnitY()) *
           Eigen::AngleAxisd(angles.x(), Vector::UnitX());
}

}  // namespace weft::cloth
