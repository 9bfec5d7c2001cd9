#pragma once

#include <vector>

#include "core/experiment/scene.hpp"
#include "ui/viewport/bounds.hpp"

namespace weft::ui {

/// A scene's triangles and one frame's vertices, ready to draw and to pick.
struct Surface {
    /// In the scene's order, but wound alike across each connected piece, seams included.
    std::vector<Triangle> triangles;
    std::vector<std::uint32_t> weldedTo;  ///< [vertex]
    std::vector<std::uint32_t> used;      ///< the vertices that belong to a triangle
    Point anchor{};
    std::vector<QVector3D> positions;  ///< [vertex] from the anchor
    std::vector<QVector3D> normals;    ///< [vertex] the same on both sides of a seam
    Bounds bounds;                     ///< of the used vertices

    void setScene(const Scene& scene);
    void setPositions(const std::vector<Point>& world);
};

}  // namespace weft::ui
