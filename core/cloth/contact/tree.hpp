#pragma once

// Cells are ordered so that each run of eight is compact, and each run of eight runs. That makes them the
// leaves of a tree of boxes that needs no links and is only ever refitted.

#include "core/cloth/contact/records.hpp"

namespace weft::cloth {

constexpr std::uint32_t kFanOutBits = 3;
constexpr std::uint32_t kFanOut = 1U << kFanOutBits;
constexpr std::uint32_t kMostLevels = 10;

/// How many groups of `level` hold the first `cells` cells. Level 0 is the cells themselves.
WEFT_MATH std::uint32_t groupCount(std::uint32_t cells, std::uint32_t level) {
    return cells == 0 ? 0 : ((cells - 1) >> (kFanOutBits * level)) + 1;
}

WEFT_MATH std::uint32_t firstBoxOf(std::uint32_t cells, std::uint32_t level) {
    std::uint32_t first = 0;
    for (std::uint32_t below = 0; below < level; ++below) first += groupCount(cells, below);
    return first;
}

WEFT_MATH MovingBox boxOfWay(const Vec3<float>& start, const Vec3<float>& end) {
    return {{{{start.x, end.x, -start.x, -end.x}},
             {{start.y, end.y, -start.y, -end.y}},
             {{start.z, end.z, -start.z, -end.z}}}};
}

WEFT_MATH MovingBox joined(const MovingBox& a, const MovingBox& b) {
    return {
        {smaller(a.bounds.x, b.bounds.x), smaller(a.bounds.y, b.bounds.y), smaller(a.bounds.z, b.bounds.z)}};
}

WEFT_MATH MovingBox widened(const MovingBox& box, float margin) {
    return {box.bounds - Vec3<Four>{allFour(margin), allFour(margin), allFour(margin)}};
}

/// False if one stays beyond the other along some axis. Common motion cancels, so falling costs nothing.
WEFT_MATH bool mayMeet(const MovingBox& a, const MovingBox& b) {
    const auto beyond = [](const Four& first, const Four& second) {
        const Four gaps = first + halvesSwapped(second);
        return smaller(gaps, neighboursSwapped(gaps));
    };
    const Four widest = larger(beyond(a.bounds.x, b.bounds.x),
                               larger(beyond(a.bounds.y, b.bounds.y), beyond(a.bounds.z, b.bounds.z)));
    return greaterBits(widest, allFour(0)) == 0;
}

}  // namespace weft::cloth
