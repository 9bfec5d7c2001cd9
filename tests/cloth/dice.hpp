#pragma once

#include <cmath>
#include <cstdint>
#include <random>

#include "core/mesh/mesh.hpp"

namespace weft::cloth {

/// Draws the same numbers with every standard library, which the library's distributions do not.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(engine_()), -32);
    }

    /// Each decade is as likely as another.
    double scale(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }

    /// With both ends.
    int whole(int low, int high) { return low + static_cast<int>(between(0, high - low + 1)); }

    Point inCube(double reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }

private:
    std::mt19937 engine_;
};

}  // namespace weft::cloth
