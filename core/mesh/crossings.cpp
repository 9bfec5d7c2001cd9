#include "core/mesh/crossings.hpp"

#include <tbb/parallel_invoke.h>

#include <cmath>
#include <mutex>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/mesh/piercing.hpp"

namespace weft {
namespace {

constexpr std::uint32_t kParallelCount = 2048;
/// A triangle is tested against a box that is this many times smaller than its own, which is mostly empty.
constexpr double kMuchLarger = 4;

bool isFinite(const Point& point) {
    return std::isfinite(point[0]) && std::isfinite(point[1]) && std::isfinite(point[2]);
}

template <class First, class Second>
void runBoth(bool inParallel, const First& first, const Second& second) {
    if (inParallel) {
        tbb::parallel_invoke(first, second);
    } else {
        first();
        second();
    }
}

/// Finds the pairs of triangles whose boxes touch. Each edge is tested on behalf of one of its triangles.
class Search {
public:
    Search(std::span<const Point> points, std::span<const Triangle> triangles)
        : points_(points), triangles_(triangles), ownedEdges_(triangles.size()) {}

    std::vector<BoxNode> prepare(std::size_t begin, std::size_t end) {
        std::vector<std::uint32_t> chosen;
        chosen.reserve(end - begin);
        for (auto triangle = static_cast<std::uint32_t>(begin); triangle < end; ++triangle) {
            if (std::ranges::all_of(cornersOf(triangle), isFinite)) chosen.push_back(triangle);
        }
        std::vector<BoxNode> tree;
        runBoth(
            chosen.size() > kParallelCount, [&] { tree = buildBoxTree(points_, triangles_, chosen); },
            [&] { assignEdges(chosen); });
        return tree;
    }

    void within(const BoxNode& node) {
        if (node.count == 1) return;
        const bool large = node.count > kParallelCount;
        runBoth(
            large, [&] { within(node.left()); }, [&] { within(node.right()); });
        between(node.left(), node.right());
    }

    void between(const BoxNode& a, const BoxNode& b) {
        if (a.box.touches(b.box)) betweenTouching(a, b);
    }

    std::vector<Crossing> take() && { return std::move(found_); }

private:
    [[nodiscard]] Corners cornersOf(std::uint32_t triangle) const {
        const auto& [a, b, c] = triangles_[triangle];
        return {points_[a], points_[b], points_[c]};
    }

    [[nodiscard]] std::array<std::uint32_t, 2> edgeOf(std::uint32_t triangle, std::uint32_t side) const {
        const std::uint32_t from = triangles_[triangle][side];
        const std::uint32_t to = triangles_[triangle][(side + 1) % 3];
        return {std::min(from, to), std::max(from, to)};
    }

    /// Groups the sides by their lower corner, in which the first to reach a higher corner owns that edge.
    void assignEdges(std::span<const std::uint32_t> chosen) {
        std::vector<std::size_t> starts(points_.size() + 2);
        for (const std::uint32_t triangle : chosen) {
            for (std::uint32_t side = 0; side < 3; ++side) ++starts[edgeOf(triangle, side)[0] + 2];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<std::pair<std::uint32_t, std::uint32_t>> sides(starts.back());
        for (const std::uint32_t triangle : chosen) {
            for (std::uint32_t side = 0; side < 3; ++side) {
                sides[starts[edgeOf(triangle, side)[0] + 1]++] = {triangle, side};
            }
        }
        std::vector<std::uint32_t> lastReachedFrom(points_.size(), UINT32_MAX);
        for (const auto& [triangle, side] : sides) {
            const auto [low, high] = edgeOf(triangle, side);
            if (std::exchange(lastReachedFrom[high], low) != low) ownedEdges_[triangle] |= 1U << side;
        }
    }

    void betweenTouching(const BoxNode& a, const BoxNode& b) {
        if (a.count == 1 && b.count == 1) {
            testEdges(a.triangle, b);
            testEdges(b.triangle, a);
            return;
        }
        const bool opensA = b.count == 1 || (a.count > 1 && a.box.size() > b.box.size());
        const BoxNode& opened = opensA ? a : b;
        const BoxNode& kept = opensA ? b : a;
        if (kept.count == 1 && kept.box.size() > kMuchLarger * opened.box.size() &&
            evidentlyApart(opened.box, cornersOf(kept.triangle))) {
            return;
        }
        runBoth(
            std::min(opened.count, kept.count) > kParallelCount / 8, [&] { between(opened.left(), kept); },
            [&] { between(opened.right(), kept); });
    }

    void testEdges(std::uint32_t owner, const BoxNode& leaf) {
        const Triangle& corners = triangles_[leaf.triangle];
        const auto isCorner = [&](std::uint32_t point) {
            return point == corners[0] || point == corners[1] || point == corners[2];
        };
        for (std::uint32_t side = 0; side < 3; ++side) {
            if ((ownedEdges_[owner] >> side & 1U) == 0) continue;
            const auto edge = edgeOf(owner, side);
            if (isCorner(edge[0]) || isCorner(edge[1])) continue;
            const Point& from = points_[edge[0]];
            const Point& to = points_[edge[1]];
            if (!Box::around(from).with(to).touches(leaf.box)) continue;
            if (const std::optional<Point> place = piercing(from, to, cornersOf(leaf.triangle))) {
                const std::scoped_lock lock(mutex_);
                found_.push_back({edge, leaf.triangle, *place});
            }
        }
    }

    std::span<const Point> points_;
    std::span<const Triangle> triangles_;
    std::vector<std::uint8_t> ownedEdges_;  ///< [triangle] a bit for each side
    std::mutex mutex_;
    std::vector<Crossing> found_;
};

}  // namespace

std::vector<Crossing> findCrossings(std::span<const Point> points, std::span<const Triangle> triangles,
                                    std::size_t firstObstacle, bool selfToo) {
    firstObstacle = std::min(firstObstacle, triangles.size());
    if (!selfToo && firstObstacle == triangles.size()) return {};
    Search search(points, triangles);
    const std::vector<BoxNode> cloth = search.prepare(0, firstObstacle);
    if (cloth.empty()) return {};
    if (selfToo) search.within(cloth[0]);
    const std::vector<BoxNode> obstacles = search.prepare(firstObstacle, triangles.size());
    if (!obstacles.empty()) search.between(cloth[0], obstacles[0]);

    std::vector<Crossing> found = std::move(search).take();
    const auto key = [](const Crossing& crossing) { return std::tie(crossing.edge, crossing.triangle); };
    std::sort(found.begin(), found.end(),
              [&](const Crossing& a, const Crossing& b) { return key(a) < key(b); });
    // An edge that belongs to both the cloth and an obstacle was tested for each.
    const auto same = [&](const Crossing& a, const Crossing& b) { return key(a) == key(b); };
    found.erase(std::unique(found.begin(), found.end(), same), found.end());
    return found;
}

}  // namespace weft
