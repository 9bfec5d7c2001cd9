#include "ui/viewport/body_surface.hpp"

#include <cmath>
#include <numeric>

#include "core/experiment/pose.hpp"

namespace weft::ui {
namespace {

constexpr float kCreaseCosine = 0.77F;  // 40 degrees: a prism of ten sides passes for round

/// A triangle's side, from its lower vertex to its higher. Corners are numbered 3 * triangle + corner.
struct Side {
    std::array<std::uint32_t, 2> vertices;
    std::array<std::uint32_t, 2> corners;
};

std::vector<Side> sortedSides(const std::vector<Triangle>& triangles) {
    std::vector<Side> sides;
    for (std::uint32_t from = 0; from < 3 * triangles.size(); ++from) {
        const std::uint32_t to = from - from % 3 + (from + 1) % 3;
        const std::uint32_t a = triangles[from / 3][from % 3];
        const std::uint32_t b = triangles[to / 3][to % 3];
        sides.push_back(a < b ? Side{{a, b}, {from, to}} : Side{{b, a}, {to, from}});
    }
    std::sort(sides.begin(), sides.end(),
              [](const Side& a, const Side& b) { return a.vertices < b.vertices; });
    return sides;
}

/// [corner] the first of the corners at its vertex that no crease parts from it.
std::vector<std::uint32_t> smoothGroups(const Surface& surface) {
    std::vector<QVector3D> normals;
    for (const auto& [a, b, c] : surface.triangles) {
        const std::vector<QVector3D>& at = surface.positions;
        const QVector3D twiceArea = cross(at[b] - at[a], at[c] - at[a]);
        normals.push_back(twiceArea / twiceArea.length());
    }
    std::vector<std::uint32_t> first(3 * surface.triangles.size());
    std::iota(first.begin(), first.end(), 0);
    const auto rootOf = [&](std::uint32_t corner) {
        while (first[corner] != corner) corner = first[corner] = first[first[corner]];
        return corner;
    };
    const std::vector<Side> sides = sortedSides(surface.triangles);
    for (std::size_t index = 1; index < sides.size(); ++index) {
        const Side& one = sides[index - 1];
        const Side& other = sides[index];
        const bool smooth = dot(normals[one.corners[0] / 3], normals[other.corners[0] / 3]) > kCreaseCosine;
        if (one.vertices != other.vertices || !smooth) continue;
        for (std::size_t end = 0; end < 2; ++end) {
            const std::uint32_t a = rootOf(one.corners[end]);
            const std::uint32_t b = rootOf(other.corners[end]);
            first[std::max(a, b)] = std::min(a, b);
        }
    }
    for (std::uint32_t corner = 0; corner < first.size(); ++corner) first[corner] = rootOf(corner);
    return first;
}

Scene unweldedScene(std::size_t vertexCount, std::vector<Triangle> triangles) {
    Scene scene{static_cast<std::uint32_t>(vertexCount), std::move(triangles),
                std::vector<std::uint32_t>(vertexCount)};
    std::iota(scene.weldedTo.begin(), scene.weldedTo.end(), 0);
    return scene;
}

}  // namespace

BodySurface::BodySurface(const Body& body) : body_(&body) {
    Surface whole;
    if (!body.positions.empty()) whole.anchor = body.positions.front();
    whole.setScene(unweldedScene(body.positions.size(), body.triangles));
    whole.setPositions(body.positions);

    const std::vector<std::uint32_t> groups = smoothGroups(whole);
    std::vector<Triangle> split(whole.triangles.size());
    for (std::uint32_t corner = 0; corner < groups.size(); ++corner) {
        const std::uint32_t first = groups[corner];
        if (first == corner) {
            split[corner / 3][corner % 3] = static_cast<std::uint32_t>(sources_.size());
            sources_.push_back(whole.triangles[corner / 3][corner % 3]);
        } else {
            split[corner / 3][corner % 3] = split[first / 3][first % 3];
        }
    }
    surface_.setScene(unweldedScene(sources_.size(), std::move(split)));
}

void BodySurface::setPose(const BodyPose& pose, const Point& anchor) {
    if (pose_ == pose && surface_.anchor == anchor) return;
    pose_ = pose;
    const std::vector<Point> posed = posedPositions(*body_, pose);
    std::vector<Point> world;
    world.reserve(sources_.size());
    for (const std::uint32_t source : sources_) world.push_back(posed[source]);
    surface_.anchor = anchor;
    surface_.setPositions(world);
    ++version_;
}

}  // namespace weft::ui
