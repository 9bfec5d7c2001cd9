#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace weft {

using Point = std::array<double, 3>;
using Triangle = std::array<std::uint32_t, 3>;
using TexturePoint = std::array<float, 2>;

/// A mesh as its file has it, cut into triangles. Vertices keep the file's order, used or not.
struct Mesh {
    std::vector<Point> positions;
    std::vector<Triangle> triangles;
    /// [triangle][corner], or empty if the file has none. Faces without any hold zeros.
    std::vector<std::array<TexturePoint, 3>> texturePoints;
};

}  // namespace weft
