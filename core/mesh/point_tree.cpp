#include "core/mesh/point_tree.hpp"

#include <algorithm>

#include "core/mesh/geometry.hpp"

namespace weft {

PointTree::PointTree(std::span<const Point> positions, std::span<const std::uint32_t> vertices) {
    nodes_.reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) nodes_.push_back({positions[vertex], vertex, 0});
    build(nodes_);
}

void PointTree::findNear(const Point& centre, double radius, std::vector<std::uint32_t>& found) const {
    search(nodes_, centre, radius, found);
}

void PointTree::build(std::span<Node> nodes) {
    if (nodes.size() < 2) return;
    Point low = nodes.front().position;
    Point high = low;
    for (const Node& node : nodes) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], node.position[axis]);
            high[axis] = std::max(high[axis], node.position[axis]);
        }
    }
    const Point size = geometry::minus(high, low);
    const auto widest = static_cast<int>(std::max_element(size.begin(), size.end()) - size.begin());

    const std::size_t middle = nodes.size() / 2;
    std::nth_element(
        nodes.data(), nodes.data() + middle, nodes.data() + nodes.size(),
        [widest](const Node& a, const Node& b) { return a.position[widest] < b.position[widest]; });
    nodes[middle].axis = widest;
    build(nodes.first(middle));
    build(nodes.subspan(middle + 1));
}

void PointTree::search(std::span<const Node> nodes, const Point& centre, double radius,
                       std::vector<std::uint32_t>& found) {
    while (!nodes.empty()) {
        const std::size_t middle = nodes.size() / 2;
        const Node& node = nodes[middle];
        const double offset = centre[node.axis] - node.position[node.axis];
        if (std::abs(offset) <= radius) {
            if (geometry::squaredDistance(centre, node.position) <= radius * radius)
                found.push_back(node.vertex);
            search(offset < 0 ? nodes.subspan(middle + 1) : nodes.first(middle), centre, radius, found);
        }
        nodes = offset < 0 ? nodes.first(middle) : nodes.subspan(middle + 1);
    }
}

}  // namespace weft
