#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/cloth/motion.hpp"
#include "core/experiment/json_fwd.hpp"

namespace weft::cloth {

/// Pairs are {warp, weft}.
struct Fabric {
    double density = 0;               ///< kg/m^2
    std::array<double, 2> stretch{};  ///< N/m
    double poisson = 0;               ///< the geometric mean of the two ratios
    double shear = 0;                 ///< N/m
    std::array<double, 2> bending{};  ///< N m
    std::optional<double> thickness;  ///< m; if absent it follows the mesh
    double damping = 0;               ///< s
    double friction = 0;              ///< of cloth on cloth

    bool operator==(const Fabric&) const = default;
};

struct PinSetup {
    std::vector<std::uint64_t> vertices;
    std::optional<std::array<Point, 2>> box;
    Motion motion;

    bool operator==(const PinSetup&) const = default;
};

struct SheetSetup {
    std::array<double, 2> size{};  ///< m
    std::array<std::uint64_t, 2> vertices{};
};

struct ClothSetup {
    std::string name;  ///< its path in the parameters: "cloths.0"
    std::optional<SheetSetup> sheet;
    std::filesystem::path mesh;
    double scale = 1;
    Point rotate{};     ///< degrees
    Point translate{};  ///< m
    Fabric fabric;
    std::vector<PinSetup> pins;
};

struct ColliderSetup {
    std::string name;
    Point anchor{};         ///< m: a point of the plane, or the centre
    Point normal{0, 0, 1};  ///< of unit length
    double radius = 0;      ///< m; 0 for a plane
    double friction = 0;
    Motion motion;
};

struct Air {
    double density = 0;  ///< kg/m^3; 0 without air
    Point wind{};        ///< m/s
};

/// A cloth experiment's parameters as plain values.
struct Setup {
    double duration = 0;   ///< s
    double frameRate = 0;  ///< 1/s
    Point gravity{};       ///< m/s^2
    double drag = 0;       ///< 1/s
    bool selfContact = false;
    std::vector<ClothSetup> cloths;
    std::vector<ColliderSetup> colliders;  ///< planes and spheres
    Air air;
};

constexpr std::uint64_t kMaxVertices = std::uint64_t{1} << 24;

/// Takes resolved parameters, and throws BadInput for what no single declaration can rule out.
Setup readSetup(const Json& parameters);

}  // namespace weft::cloth
