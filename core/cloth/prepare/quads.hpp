#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft::cloth {

constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

/// Two triangles, (0, 1, 2) and (0, 3, 2), and their neighbours. Winding plays no part.
struct Quad {
    /// Four corners, then the wings across edges 0-1, 1-2, 0-3 and 3-2. Corner 0 stands in for a missing
    /// wing. If there is no second triangle, corner 3 is the wing across 0-2.
    std::array<std::uint32_t, 8> stencil;
    std::array<std::uint32_t, 2> triangles;  ///< the second may be kNone

    /// A half's corners, then its wings across the diagonal and the two other edges, as places in `stencil`.
    static constexpr std::array<std::array<std::size_t, 6>, 2> kHalves{
        {{0, 1, 2, 3, 4, 5}, {0, 3, 2, 1, 6, 7}}};
};

/// For each node, the items that touch it, in rising order.
class Incidence {
public:
    Incidence() = default;
    Incidence(std::size_t nodeCount, std::span<const Triangle> triangles);
    Incidence(std::size_t nodeCount, std::span<const Quad> quads);

    [[nodiscard]] std::span<const std::uint32_t> at(std::uint32_t node) const {
        return {items_.data() + starts_[node], items_.data() + starts_[node + 1]};
    }

private:
    template <class CornersOf>
    void fill(std::size_t nodeCount, std::size_t itemCount, CornersOf cornersOf);

    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> items_;
};

/// Pairs triangles across their longest edges where it can. Where more than two triangles meet in an edge,
/// each bends against the one that continues it most flatly.
std::vector<Quad> pairIntoQuads(std::span<const Point> nodes, std::span<const Triangle> triangles);

/// [quad] a greedy colouring: quads of one set share no corner.
std::vector<std::uint32_t> independentSets(std::size_t nodeCount, std::span<const Quad> quads);

}  // namespace weft::cloth
