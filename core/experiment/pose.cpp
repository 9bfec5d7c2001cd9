#include "core/experiment/pose.hpp"

#include "core/experiment/point_arithmetic.hpp"

namespace weft {

using namespace point_arithmetic;

Point turned(const Point& point, const std::array<double, 4>& turn) {
    const Point axis{turn[1], turn[2], turn[3]};
    const Point across = 2 * cross(axis, point);
    return point + turn[0] * across + cross(axis, across);
}

std::vector<Point> posedPositions(const Body& body, const BodyPose& pose) {
    std::vector<Point> positions = pose.positions.empty() ? body.positions : pose.positions;
    for (Point& point : positions) point = turned(point, pose.turn) + pose.shift;
    return positions;
}

}  // namespace weft
