#pragma once

#include <cmath>

#include "core/export/export_file.hpp"

// A small animation with all that an export has to keep.

namespace weft::flag {

/// Two triangles with a texture seam between them, a vertex that neither uses, and two colliders.
inline Scene scene() {
    const Body wedge{{{1, 0, 0}, {0, 2, 0}, {0, 0, 3}}, {{0, 1, 2}}};
    return {.vertexCount = 5,
            .triangles = {{4, 0, 1}, {4, 1, 3}},
            .fields = {{"strain", "%"}, {"air speed", "m/s"}},
            .frameRate = 30,
            .bodies = {wedge, wedge},
            .texturePoints = {{{{0, 0}, {0.5, 0}, {0.5, 0.25}}}, {{{0, 0}, {0.75, 0.25}, {0.75, 1}}}}};
}

/// Vertex 1 is at (1, 1 + index / 4, index² / 8). The first collider turns about z by 45° a frame and rises,
/// the second deforms, and a sphere moves along y.
inline Frame frame(std::uint64_t index) {
    const auto k = static_cast<double>(index);
    const double halfTurn = k * std::atan(1.0) / 2;
    return {.index = index,
            .time = k / 30,
            .positions = {{1, 0, 0}, {1, 1 + k / 4, k * k / 8}, {7, 8, 9}, {0, 1, -k / 2}, {0, 0, 0}},
            .fields = {{0.5, 1.5, 2.5, 3.5, 4.5}, {5, 6, 7, 8, 9}},
            .shapes = {{Shape::Kind::Plane}, {Shape::Kind::Sphere, {0, k, 2}, {1, 0, 0, 0}, {0.5, 0.5, 0.5}}},
            .bodies = {{{0, 0, k}, {std::cos(halfTurn), 0, 0, std::sin(halfTurn)}},
                       {.positions = {{1 + k, 0, 0}, {0, 2, 0}, {0, 0, 3}}}}};
}

inline Animation animation(std::uint64_t first, std::uint64_t last) {
    return {std::make_shared<const Scene>(scene()), first, last, frame};
}

}  // namespace weft::flag
