#include "core/mesh/box_tree.hpp"

#include <tbb/parallel_invoke.h>

namespace weft {
namespace {

constexpr std::size_t kParallelCount = 4096;

struct Item {
    Point centre;
    std::uint32_t triangle;
};

/// Cuts the longest side in the middle, or at the median if that is lopsided. Returns the first part's size.
std::size_t split(std::span<Item> items) {
    if (items.size() == 2) return 1;
    Box box = Box::around(items[0].centre);
    for (const Item& item : items) box = box.with(item.centre);
    std::size_t axis = 0;
    for (std::size_t other = 1; other < 3; ++other) {
        if (box.high[other] - box.low[other] > box.high[axis] - box.low[axis]) axis = other;
    }
    const double middle = box.low[axis] / 2 + box.high[axis] / 2;
    const auto isBelow = [&](const Item& item) { return item.centre[axis] < middle; };
    const std::size_t below = std::partition(items.begin(), items.end(), isBelow) - items.begin();
    if (std::min(below, items.size() - below) > items.size() / 8) return below;
    std::nth_element(items.begin(), items.begin() + std::ssize(items) / 2, items.end(),
                     [&](const Item& a, const Item& b) { return a.centre[axis] < b.centre[axis]; });
    return items.size() / 2;
}

template <class BoxOf>
void build(BoxNode* node, std::span<Item> items, const BoxOf& boxOf) {
    if (items.size() == 1) {
        *node = {boxOf(items[0].triangle), 1, items[0].triangle};
        return;
    }
    const std::size_t count = split(items);
    const auto buildLeft = [&] { build(node + 1, items.first(count), boxOf); };
    const auto buildRight = [&] { build(node + 2 * count, items.subspan(count), boxOf); };
    if (items.size() > kParallelCount) {
        tbb::parallel_invoke(buildLeft, buildRight);
    } else {
        buildLeft();
        buildRight();
    }
    *node = {node->left().box.with(node->right().box), static_cast<std::uint32_t>(items.size()), 0};
}

}  // namespace

std::vector<BoxNode> buildBoxTree(std::span<const Point> points, std::span<const Triangle> triangles,
                                  std::span<const std::uint32_t> chosen) {
    if (chosen.empty()) return {};
    const auto boxOf = [&](std::uint32_t triangle) {
        const Triangle& corners = triangles[triangle];
        return Box::around(points[corners[0]]).with(points[corners[1]]).with(points[corners[2]]);
    };
    std::vector<Item> items;
    items.reserve(chosen.size());
    for (const std::uint32_t triangle : chosen) {
        const auto [low, high] = boxOf(triangle);
        items.push_back(
            {{low[0] / 2 + high[0] / 2, low[1] / 2 + high[1] / 2, low[2] / 2 + high[2] / 2}, triangle});
    }
    std::vector<BoxNode> nodes(2 * items.size() - 1);
    build(nodes.data(), items, boxOf);
    return nodes;
}

}  // namespace weft
