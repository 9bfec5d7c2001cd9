#pragma once

#include "core/export/gltf/container.hpp"
#include "core/export/texture_seams.hpp"

namespace weft::gltf {

/// Follows one mesh through the frames, and turns it from z up to y up.
class Actor {
public:
    /// Takes the triangles, texture points and welds of `shape`.
    Actor(std::string name, bool isCloth, const Scene& shape);

    /// Counts the copies at texture seams.
    [[nodiscard]] std::size_t vertexCount() const { return mesh_.original.size(); }

    /// The first call gives the mesh. Each later one adds a morph target.
    void deform(Container& file, const std::vector<Point>& positions);
    /// In every frame or in none. `turn` is w x y z.
    void place(const Point& shift, const std::array<double, 4>& turn, double scale);

    Node finish(Container& file);

private:
    void begin(Container& file);
    [[nodiscard]] std::vector<Vector> normalsAt(const std::vector<Point>& positions) const;

    Node node_;
    SeamlessMesh mesh_;
    std::vector<std::uint32_t> weldedTo_;  ///< [vertex of mesh_] the one whose normal it shares
    std::vector<Vector> restPositions_;
    std::vector<Vector> restNormals_;
    std::vector<Vector> translations_;  ///< [frame]
    std::vector<std::array<float, 4>> rotations_;
    std::vector<Vector> scales_;
};

}  // namespace weft::gltf
