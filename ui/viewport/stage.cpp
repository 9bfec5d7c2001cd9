#include "ui/viewport/stage.hpp"

#include <cmath>

namespace weft::ui {
namespace {

constexpr std::size_t kSamples = 400;   // of the vertices and of the pins: plenty for a guess
constexpr float kLargestCompanion = 4;  // in cloth radii; anything larger or farther is scenery
constexpr float kLongestFall = 30;      // in cloth radii, to a floor that is kept in view

std::vector<QVector3D> sample(const Surface& surface, const std::vector<std::uint32_t>& vertices) {
    std::vector<QVector3D> points;
    const std::size_t stride = (vertices.size() / kSamples) | 1;
    for (std::size_t i = 0; i < vertices.size(); i += stride)
        points.push_back(surface.positions[vertices[i]]);
    return points;
}

void includeSwing(Bounds& bounds, const Surface& surface, const Frame& frame) {
    const std::vector<QVector3D> pins = sample(surface, frame.pinned);
    if (pins.empty()) return;
    for (const QVector3D& point : sample(surface, surface.used)) {
        const QVector3D pin = *std::min_element(pins.begin(), pins.end(), [&](QVector3D a, QVector3D b) {
            return (a - point).lengthSquared() < (b - point).lengthSquared();
        });
        const QVector3D arm = point - pin;
        bounds.include(pin - QVector3D(0, 0, arm.length()));
    }
}

}  // namespace

QQuaternion orientationOf(const Shape& shape) {
    const auto& [w, x, y, z] = shape.orientation;
    return {static_cast<float>(w), static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

Bounds visibleBounds(const Picture& picture) {
    const Surface& surface = picture.surface;
    Bounds bounds = surface.bounds;
    const float reach = kLargestCompanion * surface.bounds.radius();
    const auto isNear = [&](const QVector3D& centre, float radius) {
        return (centre - surface.bounds.centre()).length() + radius < reach;
    };
    for (const Shape& shape : picture.frame->shapes) {
        const QVector3D centre = fromAnchor(shape.position, surface.anchor);
        const auto radius = static_cast<float>(shape.size[0]);
        if (shape.kind == Shape::Kind::Sphere && isNear(centre, radius)) bounds.include(centre, radius);
    }
    for (const BodySurface& body : picture.bodies) {
        const Bounds& box = body.surface().bounds;
        if (!isNear(box.centre(), box.radius())) continue;
        bounds.include(box.low);
        bounds.include(box.high);
    }
    return bounds;
}

Bounds expectedBounds(const Picture& first) {
    const Surface& surface = first.surface;
    Bounds bounds = visibleBounds(first);
    includeSwing(bounds, surface, *first.frame);
    bool hasFloor = false;
    for (const Shape& shape : first.frame->shapes) {
        const bool level = std::abs(orientationOf(shape).rotatedVector({0, 0, 1}).z()) > 0.99F;
        const float height = fromAnchor(shape.position, surface.anchor).z();
        const float drop = surface.bounds.centre().z() - height;
        if (shape.kind != Shape::Kind::Plane || !level || drop < 0) continue;
        const float reach = first.frame->pinned.empty() ? kLongestFall : kLargestCompanion;
        if (drop < reach * surface.bounds.radius()) bounds.low.setZ(height);
        hasFloor = true;
    }
    if (!hasFloor) bounds.low.setZ(bounds.low.z() - 0.12F * bounds.radius());
    return bounds;
}

}  // namespace weft::ui
