#include "ui/viewport/picking.hpp"

#include <QLineF>
#include <cmath>
#include <span>

namespace weft::ui {
namespace {

constexpr double kReachPixels = 7;
constexpr float kDepthTolerance = 1.02F;  // a vertex this little behind what the ray hit still counts as seen
constexpr float kMiss = std::numeric_limits<float>::infinity();

/// The distance along the ray, from either side of the triangle.
float hitTriangle(const Ray& ray, const QVector3D& a, const QVector3D& b, const QVector3D& c) {
    const QVector3D normal = cross(b - a, c - a);
    const float distance = dot(a - ray.origin, normal) / dot(ray.direction, normal);
    if (!(distance > 0) || distance == kMiss) return kMiss;
    const QVector3D hit = ray.origin + distance * ray.direction;
    const float slack = -1e-3F * normal.lengthSquared();  // no ray slips between two triangles
    const auto isInside = [&](const QVector3D& from, const QVector3D& to) {
        return dot(cross(to - from, hit - from), normal) >= slack;
    };
    return isInside(a, b) && isInside(b, c) && isInside(c, a) ? distance : kMiss;
}

float hitSpheres(const Ray& ray, const Frame& frame, const Point& anchor) {
    float nearest = kMiss;
    for (const Shape& shape : frame.shapes) {
        if (shape.kind != Shape::Kind::Sphere) continue;
        const QVector3D toCentre = fromAnchor(shape.position, anchor) - ray.origin;
        const float along = dot(toCentre, ray.direction);
        const auto radius = static_cast<float>(shape.size[0]);
        const float halfChordSquared = radius * radius - (toCentre - along * ray.direction).lengthSquared();
        if (halfChordSquared < 0) continue;
        const float entry = along - std::sqrt(halfChordSquared);
        if (entry > 0) nearest = std::min(nearest, entry);
    }
    return nearest;
}

float hitColliders(const Ray& ray, const Picture& picture) {
    if (picture.seeThrough) return kMiss;
    float nearest = hitSpheres(ray, *picture.frame, picture.surface.anchor);
    for (const BodySurface& body : picture.bodies) {
        const std::vector<QVector3D>& positions = body.surface().positions;
        for (const auto& [a, b, c] : body.surface().triangles) {
            nearest = std::min(nearest, hitTriangle(ray, positions[a], positions[b], positions[c]));
        }
    }
    return nearest;
}

}  // namespace

std::optional<std::uint32_t> pickVertex(const Picture& picture, QPointF pixel) {
    const Surface& surface = picture.surface;
    const Camera& camera = picture.camera;
    const Ray ray = camera.rayThrough(pixel);
    const std::vector<QVector3D>& positions = surface.positions;
    float depth = kDepthTolerance * hitColliders(ray, picture);
    const Triangle* hit = nullptr;
    for (const Triangle& triangle : surface.triangles) {
        const float distance =
            hitTriangle(ray, positions[triangle[0]], positions[triangle[1]], positions[triangle[2]]);
        if (distance >= depth) continue;
        depth = distance;
        hit = &triangle;
    }

    const auto nearestOf = [&](std::span<const std::uint32_t> vertices, double reach, float deepest) {
        std::optional<std::uint32_t> nearest;
        for (const std::uint32_t vertex : vertices) {
            if (dot(positions[vertex] - ray.origin, ray.direction) > deepest) continue;
            const double away = QLineF(camera.project(positions[vertex]), pixel).length();
            if (away >= reach) continue;
            reach = away;
            nearest = vertex;
        }
        return nearest;
    };
    if (const auto pin = nearestOf(picture.pinned, kReachPixels, kDepthTolerance * depth)) return pin;
    return hit != nullptr ? nearestOf(*hit, kMiss, kMiss) : nearestOf(surface.used, kReachPixels, depth);
}

}  // namespace weft::ui
