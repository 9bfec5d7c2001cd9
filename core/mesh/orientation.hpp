#pragma once

#include <cmath>

#include "core/mesh/geometry.hpp"

namespace weft {

/// The sign of ((b - a) x (c - a)) . (d - a) where plain arithmetic proves it, and otherwise 0.
inline int evidentOrientation(const Point& a, const Point& b, const Point& c, const Point& d) {
    constexpr double kRounding = 1e-15;  // each product is rounded at most eight times, by 2^-53
    constexpr double kUnderflow = 1e-300;
    const Point u = geometry::minus(b, a);
    const Point v = geometry::minus(c, a);
    const Point w = geometry::minus(d, a);
    double volume = 0;
    double doubt = kUnderflow;
    const auto addTerm = [&](double first, double second, double factor) {
        volume += (first - second) * factor;
        doubt += (kRounding * (std::abs(first) + std::abs(second)) + kUnderflow) * std::abs(factor);
    };
    addTerm(u[1] * v[2], u[2] * v[1], w[0]);
    addTerm(u[2] * v[0], u[0] * v[2], w[1]);
    addTerm(u[0] * v[1], u[1] * v[0], w[2]);
    if (!std::isfinite(volume)) return 0;
    return static_cast<int>(volume > doubt) - static_cast<int>(volume < -doubt);
}

/// The same sign, exactly, for any finite coordinates: 0 only if the four points lie in one plane.
int orientation(const Point& a, const Point& b, const Point& c, const Point& d);

}  // namespace weft
