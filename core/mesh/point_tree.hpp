#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft {

/// A k-d tree of some vertices. Unlike a grid it has no cell size, so fine and coarse parts may share a mesh.
class PointTree {
public:
    PointTree(std::span<const Point> positions, std::span<const std::uint32_t> vertices);

    /// Appends the vertices within `radius` of `centre`, in no particular order.
    void findNear(const Point& centre, double radius, std::vector<std::uint32_t>& found) const;

private:
    struct Node {
        Point position;
        std::uint32_t vertex;
        int axis;  ///< along which this node splits the range that it is the middle of
    };

    static void build(std::span<Node> nodes);
    static void search(std::span<const Node> nodes, const Point& centre, double radius,
                       std::vector<std::uint32_t>& found);

    std::vector<Node> nodes_;
};

}  // namespace weft
