#include <fmt/core.h>

#include "core/mesh/geometry.hpp"
#include "core/mesh/measure.hpp"
#include "core/mesh/repair.hpp"

namespace weft {
namespace {

/// Few garments or props are wider than this many metres, and few are narrower than as many centimetres.
constexpr double kWidestInMetres = 10;
/// Beyond this, a garment is more likely in millimetres than in centimetres.
constexpr double kWidestInCentimetres = 300;

struct Unit {
    const char* name;
    double metres;
};
constexpr Unit kCentimetres{"centimetres", 0.01};
constexpr Unit kMillimetres{"millimetres", 0.001};

}  // namespace

std::string unitHint(const Mesh& mesh, double scale) {
    const auto [low, high] = boundsOf(mesh);
    const Point size = geometry::minus(high, low);
    const double width = std::max({size[0], size[1], size[2]}) * std::abs(scale);
    if (width <= kWidestInMetres) return {};
    const Unit likely = width <= kWidestInCentimetres ? kCentimetres : kMillimetres;
    const Unit other = width <= kWidestInCentimetres ? kMillimetres : kCentimetres;
    return fmt::format(
        "The mesh is {:.0f} m across, so it may be in {}: if so, set scale to {:g} ({:g} for {}).", width,
        likely.name, scale * likely.metres, scale * other.metres, other.name);
}

}  // namespace weft
