#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft {

struct Box {
    Point low;
    Point high;

    static Box around(const Point& point) { return {point, point}; }

    [[nodiscard]] Box with(const Box& other) const {
        return {
            {std::min(low[0], other.low[0]), std::min(low[1], other.low[1]), std::min(low[2], other.low[2])},
            {std::max(high[0], other.high[0]), std::max(high[1], other.high[1]),
             std::max(high[2], other.high[2])}};
    }
    [[nodiscard]] Box with(const Point& point) const { return with(around(point)); }
    [[nodiscard]] bool touches(const Box& other) const {
        return low[0] <= other.high[0] && other.low[0] <= high[0] && low[1] <= other.high[1] &&
               other.low[1] <= high[1] && low[2] <= other.high[2] && other.low[2] <= high[2];
    }
    /// The sum of its three sides.
    [[nodiscard]] double size() const { return (high[0] - low[0]) + (high[1] - low[1]) + (high[2] - low[2]); }
};

/// A tree of boxes is stored depth first, so a node's children follow from the counts.
struct BoxNode {
    Box box;
    std::uint32_t count;     ///< of the triangles in it; 1 in a leaf
    std::uint32_t triangle;  ///< of a leaf

    [[nodiscard]] const BoxNode& left() const { return this[1]; }
    [[nodiscard]] const BoxNode& right() const { return this[2 * std::size_t{left().count}]; }
};

/// A tree of logarithmic depth over the `chosen` triangles, whose corners must be finite. The root is first.
std::vector<BoxNode> buildBoxTree(std::span<const Point> points, std::span<const Triangle> triangles,
                                  std::span<const std::uint32_t> chosen);

}  // namespace weft
