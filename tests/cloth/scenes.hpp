#pragma once

// Small scenes and ways to look at them, for the tests and the benchmark.

#include <cmath>
#include <string>
#include <vector>

#include "core/cloth/simulation.hpp"

namespace weft::cloth {

constexpr double kGravity = 9.81;  // m/s^2
constexpr double kDensity = 0.2;   // kg/m^2

inline Fabric isotropic(double stretch, double poisson, double bending) {
    return {kDensity, {stretch, stretch}, poisson, stretch / (2 * (1 + poisson)), {bending, bending}};
}

inline Setup sceneOf(ClothSetup cloth) {
    Setup setup;
    setup.gravity = {0, 0, -kGravity};
    setup.cloths.push_back(std::move(cloth));
    setup.cloths[0].name = "cloths.0";
    return setup;
}

inline Setup sheetScene(const SheetSetup& sheet, const Fabric& fabric) {
    return sceneOf({.sheet = sheet, .fabric = fabric});
}

/// Everything from `low` to `high` along one axis.
inline PinSetup slab(std::size_t axis, double low, double high) {
    std::array<Point, 2> box{{{-1e3, -1e3, -1e3}, {1e3, 1e3, 1e3}}};
    box[0][axis] = low;
    box[1][axis] = high;
    return {{}, box};
}

/// A square metre of cotton that starts level and hangs from two neighbouring corners.
inline Setup swingScene(std::uint64_t side) {
    Setup setup = sheetScene({{1, 1}, {side, side}}, isotropic(1000, 0.3, 1e-5));
    setup.cloths[0].pins.push_back({{0, side - 1}});
    return setup;
}

inline ColliderSetup floorWith(double friction) {
    return {.name = "colliders.0", .friction = friction};
}

inline Point meanOf(const std::vector<Point>& points) {
    Point mean{};
    for (const Point& point : points) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            mean[axis] += point[axis] / static_cast<double>(points.size());
    }
    return mean;
}

inline double distance(const Point& a, const Point& b) {
    return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

class Trial {
public:
    Trial(const Setup& setup, const Backend& backend)
        : simulation(setup, backend, [this](const Diagnostic& said) {
              if (said.level != Level::Info) warnings += said.message + "\n";
          }) {}

    /// The vertices at `time`; `frame` and `measures` tell the rest.
    const std::vector<Point>& at(double time) {
        simulation.advanceTo(time, [] { return false; });
        measures = simulation.observe(&frame);
        return frame.positions;
    }

    std::string warnings;
    Simulation simulation;
    Frame frame;
    Measures measures;
};

}  // namespace weft::cloth
