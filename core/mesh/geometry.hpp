#pragma once

#include <algorithm>
#include <cmath>

#include "core/mesh/mesh.hpp"

namespace weft::geometry {

inline Point minus(const Point& a, const Point& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

inline double dot(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Point cross(const Point& a, const Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline double length(const Point& a) {
    return std::sqrt(dot(a, a));
}

inline double squaredDistance(const Point& a, const Point& b) {
    const Point offset = minus(a, b);
    return dot(offset, offset);
}

/// The triangle's normal, as long as twice its area.
inline Point areaNormal(const Point& a, const Point& b, const Point& c) {
    return cross(minus(b, a), minus(c, a));
}

inline double longestEdgeSquared(const Point& a, const Point& b, const Point& c) {
    return std::max({squaredDistance(a, b), squaredDistance(b, c), squaredDistance(c, a)});
}

}  // namespace weft::geometry
