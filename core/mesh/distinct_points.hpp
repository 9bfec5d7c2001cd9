#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft {

/// Scatters the bits of a number, the same way on every machine.
inline std::uint64_t scramble(std::uint64_t bits) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 32)) * kGoldenRatio;
    bits = (bits ^ (bits >> 29)) * kGoldenRatio;
    return bits ^ (bits >> 32);
}

/// Numbers points from 0 in the order in which they first appear. -0 and +0 are the same place.
class DistinctPoints {
public:
    explicit DistinctPoints(std::size_t expected = 0);

    std::uint32_t numberOf(const Point& point);
    std::size_t size() const { return points_.size(); }
    std::vector<Point> take() && { return std::move(points_); }

private:
    std::uint32_t& slotFor(const Point& point);
    void makeRoomFor(std::size_t count);

    std::vector<Point> points_;
    std::vector<std::uint32_t> slots_;  ///< a hash table of indices into points_, at most half full
};

}  // namespace weft
