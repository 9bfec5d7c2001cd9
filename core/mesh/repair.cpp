#include "core/mesh/repair.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <string_view>

#include "core/mesh/geometry.hpp"
#include "core/mesh/weld.hpp"

namespace weft {
namespace {

// A triangle's height over its longest edge.
constexpr double kFlatAspect = 1e-7;
constexpr double kSliverAspect = 0.05;

/// Counts the cases of one problem, and remembers a vertex at which to look for it.
struct Tally {
    std::uint64_t count = 0;
    std::uint32_t firstVertex = UINT32_MAX;

    void add(std::uint32_t vertex) {
        ++count;
        firstVertex = std::min(firstVertex, vertex);
    }
};

struct Findings {
    Tally welded, unused, collapsed, repeated, flat, slivers, nonManifold, flipped;
};

/// Items grouped by vertex and sorted within each group: a full sort, at the cost of a counting sort.
template <typename Item>
class ByVertex {
public:
    /// `forEach(emit)` calls `emit(vertex, item)` for every item. It runs twice.
    template <typename ForEach>
    ByVertex(std::size_t vertices, const ForEach& forEach) : starts_(vertices + 2, 0) {
        forEach([this](std::uint32_t vertex, const Item&) { ++starts_[vertex + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        forEach([this](std::uint32_t vertex, const Item& item) { items_[starts_[vertex + 1]++] = item; });
        for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
            std::sort(items_.data() + starts_[vertex], items_.data() + starts_[vertex + 1]);
        }
    }

    std::span<const Item> at(std::uint32_t vertex) const {
        return {items_.data() + starts_[vertex], items_.data() + starts_[vertex + 1]};
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<Item> items_;
};

Triangle ascending(Triangle corners) {
    if (corners[0] > corners[1]) std::swap(corners[0], corners[1]);
    if (corners[1] > corners[2]) std::swap(corners[1], corners[2]);
    if (corners[0] > corners[1]) std::swap(corners[0], corners[1]);
    return corners;
}

/// [triangle] whether an earlier one has the same corners, in either direction.
std::vector<bool> findRepeats(const Mesh& mesh, const std::vector<std::uint32_t>& weldedTo) {
    using Face = std::array<std::uint32_t, 3>;  // the two higher corners, then the triangle's number
    const ByVertex<Face> faces(weldedTo.size(), [&](const auto& emit) {
        for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            const Triangle corners = ascending(weldedCorners(mesh.triangles[triangle], weldedTo));
            emit(corners[0], Face{corners[1], corners[2], triangle});
        }
    });
    std::vector<bool> repeats(mesh.triangles.size(), false);
    for (std::uint32_t vertex = 0; vertex < weldedTo.size(); ++vertex) {
        const auto group = faces.at(vertex);
        for (std::size_t i = 1; i < group.size(); ++i) {
            if (group[i][0] == group[i - 1][0] && group[i][1] == group[i - 1][1]) repeats[group[i][2]] = true;
        }
    }
    return repeats;
}

std::vector<std::uint32_t> chooseTriangles(const Mesh& mesh, const std::vector<std::uint32_t>& weldedTo,
                                           Findings& findings) {
    const std::vector<bool> repeats = findRepeats(mesh, weldedTo);
    std::vector<std::uint32_t> kept;
    kept.reserve(mesh.triangles.size());
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (isCollapsed(weldedCorners(mesh.triangles[triangle], weldedTo))) {
            findings.collapsed.add(mesh.triangles[triangle][0]);
        } else if (repeats[triangle]) {
            findings.repeated.add(mesh.triangles[triangle][0]);
        } else {
            kept.push_back(triangle);
        }
    }
    return kept;
}

void inspectVertices(const Mesh& mesh, const RepairedMesh& repaired, Findings& findings) {
    std::vector<bool> used(mesh.positions.size(), false);
    for (const std::uint32_t triangle : repaired.keptTriangles) {
        for (const std::uint32_t vertex : mesh.triangles[triangle]) used[repaired.weldedTo[vertex]] = true;
    }
    for (std::uint32_t vertex = 0; vertex < used.size(); ++vertex) {
        if (repaired.weldedTo[vertex] != vertex) findings.welded.add(vertex);
        if (!used[repaired.weldedTo[vertex]]) findings.unused.add(vertex);
    }
}

void inspectShapes(const Mesh& mesh, const RepairedMesh& repaired, Findings& findings) {
    for (const std::uint32_t triangle : repaired.keptTriangles) {
        const Triangle corners = weldedCorners(mesh.triangles[triangle], repaired.weldedTo);
        const Point& a = mesh.positions[corners[0]];
        const Point& b = mesh.positions[corners[1]];
        const Point& c = mesh.positions[corners[2]];
        const double twiceArea = geometry::length(geometry::areaNormal(a, b, c));
        const double longestSquared = geometry::longestEdgeSquared(a, b, c);
        if (twiceArea <= kFlatAspect * longestSquared) {
            findings.flat.add(corners[0]);
        } else if (twiceArea < kSliverAspect * longestSquared) {
            findings.slivers.add(corners[0]);
        }
    }
}

void inspectEdges(const Mesh& mesh, const RepairedMesh& repaired, Findings& findings) {
    // An edge is filed under its lower vertex as twice the higher one, plus 1 if it runs downwards.
    const ByVertex<std::uint32_t> edges(mesh.positions.size(), [&](const auto& emit) {
        for (const std::uint32_t triangle : repaired.keptTriangles) {
            const Triangle corners = weldedCorners(mesh.triangles[triangle], repaired.weldedTo);
            for (int corner = 0; corner < 3; ++corner) {
                const std::uint32_t from = corners[corner];
                const std::uint32_t to = corners[(corner + 1) % 3];
                emit(std::min(from, to), 2 * std::max(from, to) + (from > to ? 1 : 0));
            }
        }
    });
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const auto group = edges.at(vertex);
        for (std::size_t first = 0, end = 0; first < group.size(); first = end) {
            while (end < group.size() && group[end] / 2 == group[first] / 2) ++end;
            if (end - first > 2) findings.nonManifold.add(vertex);
            if (end - first == 2 && group[first] == group[first + 1]) findings.flipped.add(vertex);
        }
    }
}

std::vector<MeshProblem> describe(const Findings& findings) {
    std::vector<MeshProblem> problems;
    const auto report = [&](const char* kind, const Tally& tally, std::string_view one, std::string_view many,
                            std::string_view outcome) {
        if (tally.count == 0) return;
        const bool single = tally.count == 1;
        problems.push_back({kind, tally.count,
                            fmt::format("{} {} ({} vertex {}): {}", tally.count, single ? one : many,
                                        single ? "at" : "first at", tally.firstVertex, outcome)});
    };
    report("coincident-vertices", findings.welded, "vertex lies on an earlier one",
           "vertices lie on earlier ones", "welded, so that seams hold");
    report("zero-area", findings.collapsed, "triangle has corners that coincide, and so zero area",
           "triangles have corners that coincide, and so zero area", "left out");
    report("repeated-faces", findings.repeated, "triangle repeats an earlier one",
           "triangles repeat earlier ones", "left out");
    report("flat-faces", findings.flat, "triangle has its corners in a line, and so zero area",
           "triangles have their corners in a line, and so zero area", "kept, to hold the mesh together");
    report("slivers", findings.slivers, "triangle is a sliver, over 20 times as long as wide",
           "triangles are slivers, over 20 times as long as wide", "kept, though slivers slow a simulation");
    report("non-manifold", findings.nonManifold, "non-manifold edge joins more than two triangles",
           "non-manifold edges join more than two triangles", "kept joined");
    report("flipped-faces", findings.flipped, "edge joins triangles that face opposite ways",
           "edges join triangles that face opposite ways", "kept, since cloth has two sides");
    report("unused-vertices", findings.unused, "vertex is in no triangle", "vertices are in no triangle",
           "kept in the numbering only");
    return problems;
}

}  // namespace

RepairedMesh repair(const Mesh& mesh) {
    Findings findings;
    RepairedMesh repaired;
    repaired.weldedTo = weldVertices(mesh);
    repaired.keptTriangles = chooseTriangles(mesh, repaired.weldedTo, findings);
    inspectVertices(mesh, repaired, findings);
    inspectShapes(mesh, repaired, findings);
    inspectEdges(mesh, repaired, findings);
    repaired.problems = describe(findings);
    return repaired;
}

}  // namespace weft
