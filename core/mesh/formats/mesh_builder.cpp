#include "core/mesh/formats/mesh_builder.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/mesh/formats/format_error.hpp"
#include "core/mesh/triangulate.hpp"
#include "core/mesh/weld.hpp"

namespace weft::formats {

TexturePoint texturePoint(double u, double v) {
    if (!isUsable({u, v, 0})) return {};
    return {static_cast<float>(u), static_cast<float>(v)};
}

std::string missingVertex(std::int64_t index, std::size_t vertices, int firstNumber) {
    return fmt::format("a face names vertex {}, but the file has {}, numbered from {}", index, vertices,
                       firstNumber);
}

std::vector<Triangle> stripTriangles(std::span<const std::uint32_t> strip) {
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i + 2 < strip.size(); ++i) {
        const Triangle triangle{strip[i], strip[i + 1 + i % 2], strip[i + 2 - i % 2]};
        if (!isCollapsed(triangle)) triangles.push_back(triangle);
    }
    return triangles;
}

void MeshBuilder::addFace(std::span<const std::uint32_t> vertices, std::span<const TexturePoint> texture,
                          std::size_t line) {
    if (vertices.size() < 3) return;
    if (vertices.size() > kMostFaceCorners) {
        throw FormatError(
            fmt::format("a face has {} corners, and the limit is {}", vertices.size(), kMostFaceCorners),
            line);
    }
    if (texture.size() == vertices.size()) {
        cornerTexture_.resize(cornerVertices_.size());
        for (const TexturePoint& point : texture) cornerTexture_.push_back(point);
    }
    for (const std::uint32_t vertex : vertices) cornerVertices_.push_back(vertex);
    faceSizes_.push_back(static_cast<std::uint32_t>(vertices.size()));
}

Mesh MeshBuilder::finish() && {
    if (cornerTexture_.empty() && !vertexTexture.empty()) {
        cornerTexture_.reserve(cornerVertices_.size());
        for (const std::uint32_t vertex : cornerVertices_) cornerTexture_.push_back(vertexTexture[vertex]);
    }
    Mesh mesh{.positions = std::move(positions)};
    mesh.triangles.reserve(cornerVertices_.size() - 2 * faceSizes_.size());
    if (!cornerTexture_.empty()) {
        cornerTexture_.resize(cornerVertices_.size());
        mesh.texturePoints.reserve(mesh.triangles.capacity());
    }

    std::size_t first = 0;
    const auto addTriangle = [&](const Triangle& corners) {
        const std::size_t a = first + corners[0], b = first + corners[1], c = first + corners[2];
        mesh.triangles.push_back({cornerVertices_[a], cornerVertices_[b], cornerVertices_[c]});
        if (cornerTexture_.empty()) return;
        mesh.texturePoints.push_back({cornerTexture_[a], cornerTexture_[b], cornerTexture_[c]});
    };
    std::vector<Point> outline;
    std::vector<Triangle> pieces;
    for (const std::uint32_t size : faceSizes_) {
        if (size == 3) {
            addTriangle({0, 1, 2});
        } else {
            outline.clear();
            for (std::size_t i = 0; i < size; ++i)
                outline.push_back(mesh.positions[cornerVertices_[first + i]]);
            triangulate(outline, pieces);
            for (const Triangle& piece : pieces) addTriangle(piece);
        }
        first += size;
    }
    return mesh;
}

}  // namespace weft::formats
