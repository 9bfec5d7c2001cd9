#pragma once

#include <optional>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft::cloth {

/// Offsets from the start.
struct Key {
    double time = 0;    ///< s
    Point translate{};  ///< m
    Point rotate{};     ///< degrees about the fixed x, then y, then z axes

    bool operator==(const Key&) const = default;
};

struct Motion {
    std::vector<Key> keys;  ///< by rising time, all after time 0
    std::optional<Point> pivot;

    /// Linear from zero at time 0, and held after the last key.
    [[nodiscard]] Key at(double time) const;

    bool operator==(const Motion&) const = default;
};

}  // namespace weft::cloth
