#include "core/cloth/surroundings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/cloth/prepare/pieces.hpp"
#include "core/cloth/space.hpp"

namespace weft::cloth {
namespace {

Eigen::Isometry3d poseOf(const ColliderSetup& collider, double time) {
    return displacementAt(collider.motion, collider.motion.pivot.value_or(collider.anchor), time);
}

/// m, negative behind a plane or within a sphere.
double signedDistance(const ColliderSetup& collider, const Point& point) {
    const Vector offset = vectorOf(point) - vectorOf(collider.anchor);
    return collider.radius > 0 ? offset.norm() - collider.radius : offset.dot(vectorOf(collider.normal));
}

/// m: the radius of the smallest circle around a triangle.
double enclosingRadius(const Vector& edge1, const Vector& edge2) {
    std::array squares{edge1.squaredNorm(), edge2.squaredNorm(), (edge2 - edge1).squaredNorm()};
    std::ranges::sort(squares);
    if (squares[2] >= squares[0] + squares[1]) return std::sqrt(squares[2]) / 2;
    return std::sqrt(squares[0] * squares[1] * squares[2] / edge1.cross(edge2).squaredNorm()) / 2;
}

/// [node] m: see NodeSides::spread.
std::vector<double> findSpreads(const Geometry& geometry) {
    constexpr double kRoomToStretch = 1.05;
    std::vector<double> spreads(geometry.rest.size());
    for (const Triangle& triangle : geometry.scene.triangles) {
        const auto corner = [&](std::size_t i) {
            return vectorOf(geometry.rest[geometry.nodeOf[triangle[i]]]);
        };
        const double radius = kRoomToStretch * enclosingRadius(corner(1) - corner(0), corner(2) - corner(0));
        for (const std::uint32_t vertex : triangle) {
            spreads[geometry.nodeOf[vertex]] = std::max(spreads[geometry.nodeOf[vertex]], radius);
        }
    }
    return spreads;
}

}  // namespace

std::vector<std::uint64_t> findSides(const Geometry& geometry, const Setup& setup, const Log& log) {
    if (setup.colliders.empty()) return {};
    constexpr double kOnSurface = 1e-6;  // m
    const std::vector<std::uint32_t> pieces = findPieces(geometry);
    std::vector<std::uint64_t> sides(pieces.size());
    for (std::size_t index = 0; index < setup.colliders.size(); ++index) {
        const ColliderSetup& collider = setup.colliders[index];
        const auto sideOf = [&](std::uint32_t node) {
            const double distance = signedDistance(collider, geometry.rest[node]);
            return static_cast<int>(distance > kOnSurface) - static_cast<int>(distance < -kOnSurface);
        };
        std::vector<int> votes(pieces.size());
        for (std::uint32_t node = 0; node < pieces.size(); ++node) votes[pieces[node]] += sideOf(node);
        std::uint32_t stray = kNone;
        for (std::uint32_t node = 0; node < pieces.size(); ++node) {
            const bool inside = votes[pieces[node]] < 0;
            if (inside) sides[node] |= std::uint64_t{1} << index;
            if (sideOf(node) == (inside ? 1 : -1)) stray = std::min(stray, node);
        }
        if (stray == kNone) continue;
        log({Level::Warning, "cloth",
             fmt::format("{} starts crossed with {}, for one at [{:.4g}]; it is moved to the side where most "
                         "of it lies",
                         setup.cloths[geometry.clothOfNode(stray)].name, collider.name,
                         fmt::join(geometry.rest[stray], ", ")),
             "Move the cloth clear with its translate."});
    }
    return sides;
}

double thicknessOf(const Fabric& fabric, const ClothRanges& cloth) {
    return fabric.thickness.value_or(std::min(1e-3, 0.4 * cloth.shortEdge));
}

Surroundings::Surroundings(const Setup& setup, const Pins& pins, const Model& model)
    : colliders_(setup.colliders), model_(model) {
    for (const ClothSetup& cloth : setup.cloths) fabrics_.push_back(cloth.fabric);
    std::ranges::copy_if(pins.groups, std::back_inserter(movingPins_),
                         [](const PinGroup& group) { return !group.motion.keys.empty(); });
}

Bindings Surroundings::bind(const Geometry& geometry, const std::vector<std::uint64_t>& sides,
                            const std::vector<Point>& positions, double time) const {
    Bindings bindings;
    bindings.colliderCount = static_cast<std::uint32_t>(colliders_.size());
    bindings.sides.resize(sides.size());
    const std::vector<double> spreads = sides.empty() ? std::vector<double>{} : findSpreads(geometry);
    for (std::uint32_t node = 0; node < sides.size(); ++node) {
        const std::size_t cloth = geometry.clothOfNode(node);
        const double thickness = thicknessOf(fabrics_[cloth], geometry.cloths[cloth]);
        constexpr double kSnatch = 10;  // m/s
        bindings.sides[model_.nodeOf[node]] = {
            sides[node], static_cast<float>(thickness / 2 / model_.quantum),
            static_cast<float>(spreads[node] / model_.quantum),
            static_cast<float>(kSnatch * model_.plan.batchTime() / model_.quantum)};
    }
    for (const PinGroup& group : movingPins_) {
        const Eigen::Isometry3d undo = displacementAt(group.motion, group.pivot, time).inverse();
        for (const std::uint32_t node : group.nodes) {
            const Vector anchor = (undo * vectorOf(positions[node]) - vectorOf(group.pivot)) / model_.quantum;
            bindings.movingPins.push_back(
                {vec3Of<double>(anchor), model_.nodeOf[node], bindings.motionCount});
        }
        ++bindings.motionCount;
    }
    return bindings;
}

void Surroundings::appendPoses(double time, double end, Drive& drive) const {
    const double steps = model_.plan.steps;
    for (const ColliderSetup& collider : colliders_) {
        const Eigen::Isometry3d before = poseOf(collider, time);
        const Eigen::Isometry3d after = poseOf(collider, end);
        const Vector anchor = before * vectorOf(collider.anchor) / model_.quantum;
        const Vector way = after * vectorOf(collider.anchor) / model_.quantum - anchor;
        const Eigen::AngleAxisd turn(after.linear() * before.linear().transpose());
        drive.colliders.push_back(
            {vec3Of<std::int64_t>(anchor), vec3Of<float>(before.linear() * vectorOf(collider.normal)),
             static_cast<float>(collider.radius / model_.quantum), vec3Of<float>(way / steps),
             vec3Of<float>(turn.axis() * turn.angle() / steps), static_cast<float>(collider.friction)});
    }
    for (const PinGroup& group : movingPins_) {
        const Eigen::Isometry3d pose = displacementAt(group.motion, group.pivot, end);
        const auto row = [&](Eigen::Index index) { return vec3Of<double>(pose.linear().row(index)); };
        drive.pins.push_back(
            {{row(0), row(1), row(2)}, vec3Of<double>(pose * vectorOf(group.pivot) / model_.quantum)});
    }
}

std::vector<Shape> Surroundings::shapesAt(double time) const {
    std::vector<Shape> shapes;
    for (const ColliderSetup& collider : colliders_) {
        const Eigen::Isometry3d pose = poseOf(collider, time);
        const Vector normal = vectorOf(collider.normal);
        const Vector across = normal.unitOrthogonal();
        Eigen::Matrix3d frame;
        frame << across, normal.cross(across), normal;
        const Eigen::Quaterniond turn(pose.linear() * frame);
        shapes.push_back({collider.radius > 0 ? Shape::Kind::Sphere : Shape::Kind::Plane,
                          pointOf(pose * vectorOf(collider.anchor)),
                          {turn.w(), turn.x(), turn.y(), turn.z()},
                          {collider.radius, collider.radius, collider.radius}});
    }
    return shapes;
}

}  // namespace weft::cloth
