#include "core/experiment/crossing_counter.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/experiment/point_arithmetic.hpp"
#include "core/experiment/pose.hpp"
#include "core/mesh/crossings.hpp"

namespace weft {
namespace {

using namespace point_arithmetic;

std::array<std::uint32_t, 2> edgeBetween(std::uint32_t a, std::uint32_t b) {
    return {std::min(a, b), std::max(a, b)};
}

std::array<std::array<std::uint32_t, 2>, 3> edgesOf(const Triangle& triangle) {
    const auto [a, b, c] = triangle;
    return {edgeBetween(a, b), edgeBetween(b, c), edgeBetween(c, a)};
}

template <class T>
void sortDistinct(std::vector<T>& values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Where the edge first passes through a sphere about the origin.
std::optional<Point> edgeThroughSphere(const Point& from, const Point& to, double radius) {
    const Point along = to - from;
    const double lengthSquared = dot(along, along);
    if (lengthSquared == 0) return std::nullopt;
    const double nearest = -dot(from, along) / lengthSquared;
    const Point foot = from + nearest * along;
    const double halfChordSquared = (radius * radius - dot(foot, foot)) / lengthSquared;
    const bool startsInside = dot(from, from) < radius * radius;
    const bool endsInside = dot(to, to) < radius * radius;
    const bool cutsChord = !startsInside && halfChordSquared > 0 && nearest > 0 && nearest < 1;
    if (startsInside == endsInside && !cutsChord) return std::nullopt;
    const double halfChord = std::sqrt(std::max(halfChordSquared, 0.0));
    return from + (startsInside ? nearest + halfChord : nearest - halfChord) * along;
}

/// The middle of the circle in which a sphere about the origin cuts the triangle, if all of it lies within.
std::optional<Point> sphereThroughFace(const std::array<Point, 3>& corners, double radius) {
    const Point normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Point foot = dot(corners[0], normal) / dot(normal, normal) * normal;
    if (!(dot(foot, foot) < radius * radius)) return std::nullopt;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Point& from = corners[corner];
        const Point& to = corners[(corner + 1) % 3];
        const bool clear = dot(from, from) >= radius * radius && !edgeThroughSphere(from, to, radius);
        if (!clear || dot(cross(to - from, foot - from), normal) < 0) return std::nullopt;
    }
    return foot;
}

}  // namespace

CrossingCounter::CrossingCounter(const Scene& scene) : scene_(scene) {
    for (const auto& [a, b, c] : scene.triangles) {
        triangles_.push_back({scene.weldedTo[a], scene.weldedTo[b], scene.weldedTo[c]});
        for (const Edge& edge : edgesOf(triangles_.back())) edges_.push_back(edge);
    }
    sortDistinct(edges_);
    std::uint32_t first = scene.vertexCount;
    for (const Body& body : scene.bodies) {
        for (const auto& [a, b, c] : body.triangles) triangles_.push_back({first + a, first + b, first + c});
        first += static_cast<std::uint32_t>(body.positions.size());
    }
}

FrameCrossings CrossingCounter::find(const Frame& frame) const {
    Findings found;
    findAmongTriangles(frame, found);
    for (const Shape& shape : frame.shapes) {
        if (shape.kind == Shape::Kind::Plane) findAtPlane(shape, frame.positions, found);
        if (shape.kind == Shape::Kind::Sphere) findAtSphere(shape, frame.positions, found);
    }
    sortDistinct(found.edges);
    for (std::uint32_t triangle = 0; triangle < scene_.triangles.size() && !found.edges.empty(); ++triangle) {
        for (const Edge& edge : edgesOf(triangles_[triangle])) {
            if (std::ranges::binary_search(found.edges, edge)) found.crossings.triangles.push_back(triangle);
        }
    }
    sortDistinct(found.crossings.triangles);
    return std::move(found.crossings);
}

void CrossingCounter::findAmongTriangles(const Frame& frame, Findings& found) const {
    std::vector<Point> points = frame.positions;
    for (std::size_t body = 0; body < scene_.bodies.size(); ++body) {
        const std::vector<Point> posed = posedPositions(scene_.bodies[body], frame.bodies[body]);
        points.insert(points.end(), posed.begin(), posed.end());
    }
    for (const Crossing& crossing : findCrossings(points, triangles_, scene_.triangles.size())) {
        found.crossings.places.push_back(crossing.place);
        found.edges.push_back(edgeBetween(crossing.edge[0], crossing.edge[1]));
        if (crossing.triangle < scene_.triangles.size())
            found.crossings.triangles.push_back(crossing.triangle);
    }
}

void CrossingCounter::findAtPlane(const Shape& plane, const std::vector<Point>& points,
                                  Findings& found) const {
    const Point normal = turned({0, 0, 1}, plane.orientation);
    for (const Edge& edge : edges_) {
        const Point& from = points[edge[0]];
        const Point& to = points[edge[1]];
        const double fromHeight = dot(from - plane.position, normal);
        const double toHeight = dot(to - plane.position, normal);
        if ((fromHeight < 0) == (toHeight < 0)) continue;
        found.crossings.places.push_back(from + fromHeight / (fromHeight - toHeight) * (to - from));
        found.edges.push_back(edge);
    }
}

void CrossingCounter::findAtSphere(const Shape& sphere, const std::vector<Point>& points,
                                   Findings& found) const {
    const auto fromCentre = [&](std::uint32_t vertex) { return points[vertex] - sphere.position; };
    const double radius = sphere.size[0];
    for (const Edge& edge : edges_) {
        if (const auto place = edgeThroughSphere(fromCentre(edge[0]), fromCentre(edge[1]), radius)) {
            found.crossings.places.push_back(sphere.position + *place);
            found.edges.push_back(edge);
        }
    }
    for (std::uint32_t triangle = 0; triangle < scene_.triangles.size(); ++triangle) {
        const auto [a, b, c] = triangles_[triangle];
        if (const auto place = sphereThroughFace({fromCentre(a), fromCentre(b), fromCentre(c)}, radius)) {
            found.crossings.places.push_back(sphere.position + *place);
            found.crossings.triangles.push_back(triangle);
        }
    }
}

}  // namespace weft
