#include "core/cloth/prepare/quads.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/cloth/space.hpp"

namespace weft::cloth {
namespace {

/// Across the edge that faces one corner of a triangle.
struct Neighbour {
    std::uint32_t triangle = kNone;
    std::uint32_t wing = kNone;
};

using Neighbours = std::array<Neighbour, 3>;

/// From the edge's line towards `apex`, at right angles to it.
Vector awayFromEdge(const Point& from, const Point& to, const Point& apex) {
    const Vector edge = (vectorOf(to) - vectorOf(from)).normalized();
    const Vector side = vectorOf(apex) - vectorOf(from);
    return (side - edge * edge.dot(side)).normalized();
}

Neighbour findNeighbour(std::span<const Point> nodes, std::span<const Triangle> triangles,
                        const Incidence& incidence, std::uint32_t self, std::size_t corner) {
    const std::uint32_t apex = triangles[self][corner];
    std::uint32_t from = triangles[self][(corner + 1) % 3];
    std::uint32_t to = triangles[self][(corner + 2) % 3];
    if (incidence.at(from).size() > incidence.at(to).size()) std::swap(from, to);  // the hub of a fan is slow
    const auto fold = [&](std::uint32_t wing) {
        return awayFromEdge(nodes[from], nodes[to], nodes[apex])
            .dot(awayFromEdge(nodes[from], nodes[to], nodes[wing]));
    };
    Neighbour best;
    for (const std::uint32_t other : incidence.at(from)) {
        const Triangle& corners = triangles[other];
        if (other == self || std::ranges::find(corners, to) == corners.end()) continue;
        const std::uint32_t wing = corners[0] ^ corners[1] ^ corners[2] ^ from ^ to;
        if (best.triangle == kNone || fold(wing) < fold(best.wing)) best = {other, wing};
    }
    return best;
}

class Pairing {
public:
    Pairing(std::span<const Point> nodes, std::span<const Triangle> triangles)
        : nodes_(nodes),
          triangles_(triangles),
          neighbours_(triangles.size()),
          partner_(triangles.size(), kNone) {
        const Incidence incidence(nodes.size(), triangles);
        tbb::parallel_for(
            std::uint32_t{0}, static_cast<std::uint32_t>(triangles.size()), [&](std::uint32_t self) {
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    neighbours_[self][corner] = findNeighbour(nodes, triangles, incidence, self, corner);
                }
            });
    }

    /// Pairs each single triangle with a single neighbour across one of its `edges` longest edges.
    void pairAcrossLongest(std::size_t edges) {
        for (std::uint32_t self = 0; self < triangles_.size(); ++self) {
            if (partner_[self] != kNone) continue;
            const auto corners = cornersByFacingEdge(self);
            for (std::size_t rank = 0; rank < edges && partner_[self] == kNone; ++rank) {
                const std::uint32_t other = neighbours_[self][corners[rank]].triangle;
                if (other == kNone || partner_[other] != kNone || cornerFacing(other, self) == 3) continue;
                partner_[self] = other;
                partner_[other] = self;
            }
        }
    }

    [[nodiscard]] std::vector<Quad> quads() const {
        std::vector<Quad> quads;
        for (std::uint32_t self = 0; self < triangles_.size(); ++self) {
            if (partner_[self] > self) quads.push_back(quadOf(self, partner_[self]));
        }
        return quads;
    }

private:
    [[nodiscard]] std::array<std::size_t, 3> cornersByFacingEdge(std::uint32_t triangle) const {
        std::array<double, 3> lengths{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            lengths[corner] = (vectorOf(nodes_[triangles_[triangle][(corner + 1) % 3]]) -
                               vectorOf(nodes_[triangles_[triangle][(corner + 2) % 3]]))
                                  .squaredNorm();
        }
        std::array<std::size_t, 3> corners{0, 1, 2};
        std::ranges::sort(
            corners, [&](auto a, auto b) { return std::pair(lengths[a], a) > std::pair(lengths[b], b); });
        return corners;
    }

    /// 3 if `triangle` does not bend against `other`.
    [[nodiscard]] std::size_t cornerFacing(std::uint32_t triangle, std::uint32_t other) const {
        const Neighbours& around = neighbours_[triangle];
        return std::ranges::find(around, other, &Neighbour::triangle) - around.begin();
    }

    [[nodiscard]] std::uint32_t wingFacing(std::uint32_t triangle, std::uint32_t node) const {
        if (triangle == kNone) return kNone;
        const Triangle& corners = triangles_[triangle];
        return neighbours_[triangle][std::ranges::find(corners, node) - corners.begin()].wing;
    }

    [[nodiscard]] Quad quadOf(std::uint32_t first, std::uint32_t second) const {
        const std::size_t apex = second == kNone ? 0 : cornerFacing(first, second);
        const Triangle& corners = triangles_[first];
        const auto [a, c] = std::minmax(corners[(apex + 1) % 3], corners[(apex + 2) % 3]);
        Quad quad{{a, corners[apex], c, neighbours_[first][apex].wing, wingFacing(first, c),
                   wingFacing(first, a), wingFacing(second, c), wingFacing(second, a)},
                  {first, second}};
        std::ranges::replace(quad.stencil, kNone, a);
        return quad;
    }

    std::span<const Point> nodes_;
    std::span<const Triangle> triangles_;
    std::vector<Neighbours> neighbours_;
    std::vector<std::uint32_t> partner_;
};

std::span<const std::uint32_t> distinctCorners(const Quad& quad) {
    return {quad.stencil.data(), quad.stencil[3] == quad.stencil[0] ? 3U : 4U};
}

}  // namespace

template <class CornersOf>
void Incidence::fill(std::size_t nodeCount, std::size_t itemCount, CornersOf cornersOf) {
    starts_.assign(nodeCount + 2, 0);
    for (std::size_t item = 0; item < itemCount; ++item) {
        for (const std::uint32_t node : cornersOf(item)) ++starts_[node + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    for (std::uint32_t item = 0; item < itemCount; ++item) {
        for (const std::uint32_t node : cornersOf(item)) items_[starts_[node + 1]++] = item;
    }
}

Incidence::Incidence(std::size_t nodeCount, std::span<const Triangle> triangles) {
    fill(nodeCount, triangles.size(), [&](std::size_t item) { return triangles[item]; });
}

Incidence::Incidence(std::size_t nodeCount, std::span<const Quad> quads) {
    fill(nodeCount, quads.size(), [&](std::size_t item) { return distinctCorners(quads[item]); });
}

std::vector<Quad> pairIntoQuads(std::span<const Point> nodes, std::span<const Triangle> triangles) {
    Pairing pairing(nodes, triangles);
    pairing.pairAcrossLongest(1);
    pairing.pairAcrossLongest(3);
    return pairing.quads();
}

std::vector<std::uint32_t> independentSets(std::size_t nodeCount, std::span<const Quad> quads) {
    // The first 64 sets are bits; past those, which only the hub of a fan needs, each node keeps its next
    // free set.
    constexpr std::uint32_t kBits = 64;
    std::vector<std::uint64_t> taken(nodeCount, 0);
    std::vector<std::uint32_t> nextFree(nodeCount, kBits);
    std::vector<std::uint32_t> sets;
    sets.reserve(quads.size());
    for (const Quad& quad : quads) {
        std::uint64_t blocked = 0;
        std::uint32_t beyond = kBits;
        for (const std::uint32_t node : distinctCorners(quad)) {
            blocked |= taken[node];
            beyond = std::max(beyond, nextFree[node]);
        }
        const auto lowest = static_cast<std::uint32_t>(std::countr_one(blocked));
        for (const std::uint32_t node : distinctCorners(quad)) {
            if (lowest < kBits) {
                taken[node] |= std::uint64_t{1} << lowest;
            } else {
                nextFree[node] = beyond + 1;
            }
        }
        sets.push_back(lowest < kBits ? lowest : beyond);
    }
    return sets;
}

}  // namespace weft::cloth
