#include "core/mesh/distinct_points.hpp"

#include <bit>

namespace weft {
namespace {

constexpr std::uint32_t kEmpty = UINT32_MAX;

std::uint64_t hashOf(const Point& point) {
    std::uint64_t hash = 0;
    // Adding zero turns -0 into +0.
    for (const double coordinate : point)
        hash = scramble(hash + std::bit_cast<std::uint64_t>(coordinate + 0.0));
    return hash;
}

}  // namespace

DistinctPoints::DistinctPoints(std::size_t expected) {
    points_.reserve(expected);
    makeRoomFor(expected + 1);
}

std::uint32_t DistinctPoints::numberOf(const Point& point) {
    if (2 * points_.size() >= slots_.size()) makeRoomFor(2 * points_.size());
    std::uint32_t& slot = slotFor(point);
    if (slot == kEmpty) {
        slot = static_cast<std::uint32_t>(points_.size());
        points_.push_back(point);
    }
    return slot;
}

std::uint32_t& DistinctPoints::slotFor(const Point& point) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hashOf(point) & mask;
    while (slots_[at] != kEmpty && points_[slots_[at]] != point) at = (at + 1) & mask;
    return slots_[at];
}

void DistinctPoints::makeRoomFor(std::size_t count) {
    slots_.assign(std::bit_ceil(2 * count), kEmpty);
    for (std::size_t i = 0; i < points_.size(); ++i) slotFor(points_[i]) = static_cast<std::uint32_t>(i);
}

}  // namespace weft
