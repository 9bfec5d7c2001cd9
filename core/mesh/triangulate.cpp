#include "core/mesh/triangulate.hpp"

#include <queue>
#include <tuple>

#include "core/mesh/geometry.hpp"

namespace weft {
namespace {

using namespace geometry;

/// A corner within this angle (radians) of a straight line is straight but for rounding, and makes a bad ear.
constexpr double kNearlyStraight = 1e-4;
/// Each search for ears costs as much as a whole face; only one that crosses itself needs many.
constexpr int kMostSearches = 8;
/// A quad takes its second diagonal only if that is clearly better, so that rounding cannot scramble a grid.
constexpr double kClearlyBetter = 0.05;

/// Signed area over summed squared edges: largest when equilateral, negative when it faces against `normal`.
double shapeOf(const Point& a, const Point& b, const Point& c, const Point& normal) {
    return dot(areaNormal(a, b, c), normal) /
           (squaredDistance(a, b) + squaredDistance(b, c) + squaredDistance(c, a));
}

void cutQuad(std::span<const Point> p, std::vector<Triangle>& triangles) {
    const Point normal = cross(minus(p[2], p[0]), minus(p[3], p[1]));
    const double first = std::min(shapeOf(p[0], p[1], p[2], normal), shapeOf(p[0], p[2], p[3], normal));
    const double second = std::min(shapeOf(p[0], p[1], p[3], normal), shapeOf(p[1], p[2], p[3], normal));
    if (second > first + kClearlyBetter * std::abs(first)) {
        triangles.assign({{0, 1, 3}, {1, 2, 3}});
    } else {
        triangles.assign({{0, 1, 2}, {0, 2, 3}});
    }
}

/// Cuts off ears, best shaped first. An ear is a convex corner whose triangle holds no other corner.
class EarClipper {
public:
    explicit EarClipper(std::span<const Point> corners) {
        // A corner that repeats the one before it adds nothing to the outline.
        for (std::uint32_t i = 0; i < corners.size(); ++i) {
            if (corners[i] != corners[(i + corners.size() - 1) % corners.size()]) {
                ring_.push_back({.position = minus(corners[i], corners[0]), .corner = i});
            }
        }
        remaining_ = ring_.size();
        for (std::uint32_t i = 0; i < remaining_; ++i) {
            ring_[i].next = (i + 1) % remaining_;
            ring_[ring_[i].next].previous = i;
        }
        flatten();
        for (std::uint32_t i = 0; i < remaining_; ++i) {
            if (!isConvex(i)) blockers_.push_back(i);
        }
    }

    void cut(std::vector<Triangle>& triangles) {
        for (int search = 0; search < kMostSearches && remaining_ > 3; ++search) {
            for (std::uint32_t i = 0; i < ring_.size(); ++i) offer(i);
            while (!ears_.empty() && remaining_ > 3) {
                const auto [shape, tip, version] = ears_.top();
                ears_.pop();
                if (version == ring_[tip].version) clip(tip, triangles);
            }
            margin_ = 0;
        }
        // What is left is the last triangle, or has no ears because it is flat or tangled.
        for (; remaining_ >= 3; --remaining_) unlink(ring_[survivor_].next, triangles);
    }

private:
    struct Node {
        Point position;
        std::uint32_t corner = 0;
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        std::uint32_t version = 0;  ///< counts changes of neighbour, which outdate its entries in ears_
        bool clipped = false;
    };

    /// Projects onto the face's mean plane, anticlockwise, leaving z zero.
    void flatten() {
        Point normal{};
        Point along{};
        for (const Node& node : ring_) {
            normal = minus(normal, cross(ring_[node.next].position, node.position));
            if (dot(node.position, node.position) > dot(along, along)) along = node.position;
        }
        const Point yAxis = unit(cross(normal, along));
        const Point xAxis = unit(cross(yAxis, normal));
        for (Node& node : ring_) node.position = {dot(node.position, xAxis), dot(node.position, yAxis), 0};
    }

    static Point unit(const Point& vector) {
        const double size = length(vector);
        return size > 0 ? Point{vector[0] / size, vector[1] / size, vector[2] / size} : Point{};
    }

    static double turn(const Point& a, const Point& b, const Point& c) { return areaNormal(a, b, c)[2]; }

    std::array<Point, 3> triangleAt(std::uint32_t tip) const {
        return {ring_[ring_[tip].previous].position, ring_[tip].position, ring_[ring_[tip].next].position};
    }

    bool isConvex(std::uint32_t tip) const {
        const auto [a, b, c] = triangleAt(tip);
        return turn(a, b, c) > margin_ * length(minus(a, b)) * length(minus(c, b));
    }

    bool holdsBlocker(const Point& a, const Point& b, const Point& c) const {
        const double slack = margin_ * squaredDistance(a, c);
        for (const std::uint32_t blocker : blockers_) {
            const Point& p = ring_[blocker].position;
            if (turn(c, a, p) < -slack || turn(a, b, p) < 0 || turn(b, c, p) < 0) continue;
            // The far side of a keyhole's cut touches the ear without entering it.
            if (!ring_[blocker].clipped && p != a && p != b && p != c) return true;
        }
        return false;
    }

    void offer(std::uint32_t tip) {
        const std::uint32_t version = ++ring_[tip].version;
        if (ring_[tip].clipped || !isConvex(tip)) return;
        const auto [a, b, c] = triangleAt(tip);
        if (!holdsBlocker(a, b, c)) ears_.emplace(shapeOf(a, b, c, {0, 0, 1}), tip, version);
    }

    void unlink(std::uint32_t tip, std::vector<Triangle>& triangles) {
        Node& node = ring_[tip];
        triangles.push_back({ring_[node.previous].corner, node.corner, ring_[node.next].corner});
        ring_[node.previous].next = node.next;
        ring_[node.next].previous = node.previous;
        node.clipped = true;
        survivor_ = node.previous;
    }

    void clip(std::uint32_t tip, std::vector<Triangle>& triangles) {
        unlink(tip, triangles);
        --remaining_;
        offer(ring_[tip].previous);
        offer(ring_[tip].next);
    }

    std::vector<Node> ring_;
    std::vector<std::uint32_t> blockers_;  ///< corners that start out not convex: only they can spoil an ear
    std::priority_queue<std::tuple<double, std::uint32_t, std::uint32_t>> ears_;  ///< shape, tip, version
    std::size_t remaining_ = 0;
    std::uint32_t survivor_ = 0;
    double margin_ = kNearlyStraight;
};

bool hasFourPlaces(std::span<const Point> p) {
    return p.size() == 4 && p[0] != p[1] && p[1] != p[2] && p[2] != p[3] && p[3] != p[0];
}

}  // namespace

void triangulate(std::span<const Point> corners, std::vector<Triangle>& triangles) {
    triangles.clear();
    if (hasFourPlaces(corners)) {
        cutQuad(corners, triangles);
    } else if (corners.size() > 3) {
        EarClipper(corners).cut(triangles);
    }
    // A face with fewer than three places stays as one triangle, for repair to report.
    if (triangles.empty()) triangles.push_back({0, 1, 2});
}

}  // namespace weft
