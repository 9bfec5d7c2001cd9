#include "core/mesh/weld.hpp"

#include <limits>

#include "core/mesh/distinct_points.hpp"
#include "core/mesh/geometry.hpp"
#include "core/mesh/measure.hpp"
#include "core/mesh/point_tree.hpp"

namespace weft {
namespace {

using Vertices = std::vector<std::uint32_t>;

// How far exporters move a vertex. The largest of the three applies.
constexpr double kSixDecimals = 2e-6;      // in the file's units
constexpr double kSixDigits = 1e-5;        // of the mesh's diagonal
constexpr double kSinglePrecision = 5e-7;  // of the distance from the origin
/// No weld spans more than this part of the smallest triangle at either vertex, so fine detail survives.
constexpr double kPartOfTriangle = 0.01;
constexpr double kUnused = std::numeric_limits<double>::infinity();

Vertices weldExactly(const std::vector<Point>& positions) {
    DistinctPoints distinct(positions.size());
    Vertices firstVertex;
    Vertices weldedTo(positions.size());
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        const std::uint32_t number = distinct.numberOf(positions[vertex]);
        if (number == firstVertex.size()) firstVertex.push_back(vertex);
        weldedTo[vertex] = firstVertex[number];
    }
    return weldedTo;
}

double roundingDistance(const Mesh& mesh) {
    const auto [low, high] = boundsOf(mesh);
    return std::max({kSixDecimals, kSixDigits * geometry::length(geometry::minus(high, low)),
                     kSinglePrecision * std::max(geometry::length(low), geometry::length(high))});
}

struct Seams {
    std::vector<double> reach;  ///< [vertex] how far it may be welded; kUnused if it is in no triangle
    Vertices vertices;          ///< those on an open edge, or on an edge as short as rounding
};

Seams findSeams(const Mesh& mesh, const Vertices& weldedTo) {
    const double rounding = roundingDistance(mesh);
    Seams seams{.reach = std::vector<double>(weldedTo.size(), kUnused)};
    // Around an inner vertex every neighbour appears in two triangles, and so cancels.
    std::vector<std::uint64_t> unpaired(weldedTo.size(), 0);
    std::vector<bool> onShortEdge(weldedTo.size(), false);
    for (const Triangle& triangle : mesh.triangles) {
        const Triangle corners = weldedCorners(triangle, weldedTo);
        if (isCollapsed(corners)) continue;
        const double size = std::sqrt(geometry::longestEdgeSquared(
            mesh.positions[corners[0]], mesh.positions[corners[1]], mesh.positions[corners[2]]));
        const double reach = std::min(rounding, kPartOfTriangle * size);
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = corners[corner];
            const std::uint32_t to = corners[(corner + 1) % 3];
            seams.reach[from] = std::min(seams.reach[from], reach);
            unpaired[from] ^= scramble(to + 1);
            unpaired[to] ^= scramble(from + 1);
            if (geometry::squaredDistance(mesh.positions[from], mesh.positions[to]) <= reach * reach) {
                onShortEdge[from] = onShortEdge[to] = true;
            }
        }
    }
    for (std::uint32_t vertex = 0; vertex < weldedTo.size(); ++vertex) {
        if (unpaired[vertex] != 0 || onShortEdge[vertex]) seams.vertices.push_back(vertex);
    }
    return seams;
}

/// In file order, a vertex joins the first one in reach or else gathers the later ones. Welds never chain, so
/// none is longer than the reach.
void weldSeams(const std::vector<Point>& positions, const Seams& seams, Vertices& weldedTo) {
    const PointTree tree(positions, seams.vertices);
    Vertices nearby;
    for (std::uint32_t vertex = 0; vertex < weldedTo.size(); ++vertex) {
        if (weldedTo[vertex] != vertex || seams.reach[vertex] == kUnused) continue;
        nearby.clear();
        tree.findNear(positions[vertex], seams.reach[vertex], nearby);
        std::erase_if(nearby, [&](std::uint32_t other) {
            const double gap = geometry::length(geometry::minus(positions[vertex], positions[other]));
            return weldedTo[other] != other || gap > seams.reach[other];
        });
        for (const std::uint32_t other : nearby) weldedTo[vertex] = std::min(weldedTo[vertex], other);
        if (weldedTo[vertex] != vertex) continue;
        for (const std::uint32_t other : nearby) weldedTo[other] = vertex;
    }
}

}  // namespace

std::vector<std::uint32_t> weldVertices(const Mesh& mesh) {
    Vertices weldedTo = weldExactly(mesh.positions);
    weldSeams(mesh.positions, findSeams(mesh, weldedTo), weldedTo);
    // An exact copy follows its original, which comes earlier and so is already final.
    for (std::uint32_t& target : weldedTo) target = weldedTo[target];
    return weldedTo;
}

}  // namespace weft
