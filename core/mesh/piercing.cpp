#include "core/mesh/piercing.hpp"

#include "core/mesh/orientation.hpp"

namespace weft {
namespace {

using namespace geometry;

/// Whether the shadows of a segment and a triangle on a line have a gap that rounding cannot explain. That
/// proves them apart whatever the direction is, so the direction itself need not be exact.
bool apartAlong(const Point& direction, const std::array<Point, 2>& ends, const Corners& triangle) {
    constexpr double kRounding = 2e-15;
    double doubt = 1e-300;  // for underflow
    const auto shadow = [&](const Point& point) {
        const Point offset = minus(point, triangle[0]);
        doubt += kRounding * (std::abs(offset[0] * direction[0]) + std::abs(offset[1] * direction[1]) +
                              std::abs(offset[2] * direction[2]));
        return dot(offset, direction);
    };
    const auto [low, high] = std::minmax({0.0, shadow(triangle[1]), shadow(triangle[2])});
    const auto [first, last] = std::minmax({shadow(ends[0]), shadow(ends[1])});
    return first - high > doubt || low - last > doubt;
}

/// Spares flat cloth, where every orientation is in doubt, the exact arithmetic.
bool apartWithinPlane(const Point& from, const Point& to, const Corners& triangle) {
    const Point normal = areaNormal(triangle[0], triangle[1], triangle[2]);
    const auto apartAcross = [&](const Point& a, const Point& b) {
        return apartAlong(cross(normal, minus(b, a)), {from, to}, triangle);
    };
    return apartAcross(from, to) || apartAcross(triangle[0], triangle[1]) ||
           apartAcross(triangle[1], triangle[2]) || apartAcross(triangle[2], triangle[0]);
}

Point placeOf(const Point& from, const Point& to, const Corners& triangle) {
    const Point normal = areaNormal(triangle[0], triangle[1], triangle[2]);
    const double ratio = dot(normal, minus(triangle[0], from)) / dot(normal, minus(to, from));
    const double share = std::isfinite(ratio) ? std::clamp(ratio, 0.0, 1.0) : 0.5;
    const Box box = Box::around(triangle[0]).with(triangle[1]).with(triangle[2]);
    Point place{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        place[axis] = std::clamp(std::lerp(from[axis], to[axis], share), box.low[axis], box.high[axis]);
    }
    return place;
}

}  // namespace

std::optional<Point> piercing(const Point& from, const Point& to, const Corners& triangle) {
    const auto& [a, b, c] = triangle;
    const int sides = evidentOrientation(a, b, c, from) * evidentOrientation(a, b, c, to);
    if (sides > 0) return std::nullopt;
    if (sides == 0 && (apartWithinPlane(from, to, triangle) ||
                       orientation(a, b, c, from) * orientation(a, b, c, to) >= 0)) {
        return std::nullopt;
    }
    const int first = orientation(from, to, a, b);
    const int second = orientation(from, to, b, c);
    if (first * second < 0 || (first + second) * orientation(from, to, c, a) < 0) return std::nullopt;
    return placeOf(from, to, triangle);
}

bool evidentlyApart(const Box& box, const Corners& triangle) {
    const auto separates = [&](const Point& direction) {
        std::array<Point, 2> extremes{box.low, box.high};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (direction[axis] < 0) std::swap(extremes[0][axis], extremes[1][axis]);
        }
        return apartAlong(direction, extremes, triangle);
    };
    if (separates(areaNormal(triangle[0], triangle[1], triangle[2]))) return true;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto [x, y, z] = minus(triangle[(corner + 1) % 3], triangle[corner]);
        if (separates({0, z, -y}) || separates({-z, 0, x}) || separates({y, -x, 0})) return true;
    }
    return false;
}

}  // namespace weft
