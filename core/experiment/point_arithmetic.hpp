#pragma once

#include "core/mesh/geometry.hpp"

/// Points as vectors, for a source file to bring in with `using namespace`.
namespace weft::point_arithmetic {

using geometry::cross;
using geometry::dot;

inline Point operator+(const Point& a, const Point& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

inline Point operator-(const Point& a, const Point& b) {
    return geometry::minus(a, b);
}

inline Point operator*(double factor, const Point& a) {
    return {factor * a[0], factor * a[1], factor * a[2]};
}

}  // namespace weft::point_arithmetic
