#include "core/cloth/prepare/partition.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace weft::cloth {
namespace {

using Group = std::span<std::uint32_t>;

void bisect(Group nodes, std::span<Group> groups, std::span<const Direction> places) {
    if (groups.size() == 1) {
        std::ranges::sort(nodes);
        groups[0] = nodes;
        return;
    }
    Direction low = places[nodes[0]];
    Direction high = low;
    for (const std::uint32_t node : nodes) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], places[node][axis]);
            high[axis] = std::max(high[axis], places[node][axis]);
        }
    }
    const auto extent = [&](std::size_t axis) { return double{high[axis]} - low[axis] + 1e-30; };
    std::array<std::size_t, 3> axes{0, 1, 2};
    std::ranges::stable_sort(axes, std::greater{}, extent);

    // Cutting between the columns of an imagined grid of square parts keeps odd counts from ending in strips.
    const auto parts = static_cast<double>(groups.size());
    const double columns =
        std::clamp(std::round(std::sqrt(parts * extent(axes[0]) / extent(axes[1]))), 2.0, parts);
    const auto leftParts = static_cast<std::size_t>(std::round(parts * std::floor(columns / 2) / columns));
    const std::size_t leftNodes = nodes.size() * leftParts / groups.size();
    std::ranges::nth_element(
        nodes, nodes.begin() + static_cast<std::ptrdiff_t>(leftNodes), {},
        [&](std::uint32_t node) { return std::tuple(places[node][axes[0]], places[node][axes[1]], node); });
    tbb::parallel_invoke([&] { bisect(nodes.first(leftNodes), groups.first(leftParts), places); },
                         [&] { bisect(nodes.subspan(leftNodes), groups.subspan(leftParts), places); });
}

}  // namespace

std::vector<Group> partition(Group nodes, std::size_t parts, std::span<const Direction> places) {
    std::vector<Group> groups(std::clamp<std::size_t>(parts, 1, nodes.size()));
    bisect(nodes, groups, places);
    return groups;
}

}  // namespace weft::cloth
