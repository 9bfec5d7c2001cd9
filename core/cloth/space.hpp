#pragma once

// Bridges between the plain arrays of the interfaces and Eigen.

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <numbers>

#include "core/cloth/math/vec3.hpp"
#include "core/cloth/motion.hpp"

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

template <class T>
Vec3<T> vec3Of(const Vector& vector) {
    return {static_cast<T>(vector.x()), static_cast<T>(vector.y()), static_cast<T>(vector.z())};
}

template <class T>
Vec3<T> scaled(const Point& point, double factor) {
    return vec3Of<T>(vectorOf(point) * factor);
}

template <class T>
Point scaledPoint(const Vec3<T>& vector, double factor) {
    return {static_cast<double>(vector.x) * factor, static_cast<double>(vector.y) * factor,
            static_cast<double>(vector.z) * factor};
}

/// Takes what was placed at the start to where the keys have it at `time`.
inline Eigen::Isometry3d displacementAt(const Motion& motion, const Point& pivot, double time) {
    const Key key = motion.at(time);
    return Eigen::Translation3d(vectorOf(pivot) + vectorOf(key.translate)) * rotationOf(key.rotate) *
           Eigen::Translation3d(-vectorOf(pivot));
}

}  // namespace weft::cloth
