#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft::formats {

/// Farther out, areas overflow; such numbers come from a damaged file.
constexpr double kLargestCoordinate = 1e30;
constexpr const char* kUnusablePosition = "has a coordinate that is not a finite number below 1e30";

inline bool isUsable(const Point& point) {
    return std::abs(point[0]) < kLargestCoordinate && std::abs(point[1]) < kLargestCoordinate &&
           std::abs(point[2]) < kLargestCoordinate;
}

/// Zero in place of a value that is not finite: a bad texture does not spoil the shape.
TexturePoint texturePoint(double u, double v);

/// The cause to give when a face names a vertex that is not there.
std::string missingVertex(std::int64_t index, std::size_t vertices, int firstNumber);

/// The triangles of a strip, all facing one way, without the empty ones that stitch strips together.
std::vector<Triangle> stripTriangles(std::span<const std::uint32_t> strip);

/// Faces as a file lists them. They are cut into triangles last, since they may come before their vertices.
class MeshBuilder {
public:
    std::vector<Point> positions;
    /// [vertex], or empty. Used where faces bring no texture points of their own.
    std::vector<TexturePoint> vertexTexture;

    /// Ignores points and lines, which have fewer than three corners. `texture` has one point a corner, or
    /// none. `line` is for errors. By finish(), every index must be one of `positions`.
    void addFace(std::span<const std::uint32_t> vertices, std::span<const TexturePoint> texture = {},
                 std::size_t line = 0);

    Mesh finish() &&;

private:
    std::vector<std::uint32_t> faceSizes_;
    std::vector<std::uint32_t> cornerVertices_;
    std::vector<TexturePoint> cornerTexture_;  ///< [corner], up to the last face that has any
};

}  // namespace weft::formats
