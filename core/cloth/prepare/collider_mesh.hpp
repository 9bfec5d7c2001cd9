#pragma once

#include <string>
#include <vector>

#include "core/cloth/prepare/geometry.hpp"

namespace weft::cloth {

/// The shape of a mesh sequence at some time: `share` of the way from one of its frames to another.
struct FrameBlend {
    std::size_t from = 0;
    std::size_t to = 0;
    double share = 0;
};

/// A collider that the cloth meets triangle by triangle: anything but a plane or a sphere.
struct ColliderMesh {
    std::string name;                        ///< its path in the parameters
    std::vector<std::vector<Point>> frames;  ///< [frame][vertex] m, placed; one frame if it is rigid
    std::vector<Triangle> triangles;         ///< each with three distinct corners; every vertex is used
    double frameRate = 0;                    ///< 1/s
    bool loops = false;
    double friction = 0;
    Motion motion;  ///< applied after the blend; its pivot is set

    [[nodiscard]] bool moves() const { return frames.size() > 1 || !motion.keys.empty(); }
    [[nodiscard]] FrameBlend blendAt(double time) const;
    /// [vertex] m, blended and moved.
    [[nodiscard]] std::vector<Point> positionsAt(double time) const;
};

/// Reads or makes the meshes, and places them. Throws BadInput.
std::vector<ColliderMesh> prepareColliderMeshes(const Setup& setup, const Log& log);

}  // namespace weft::cloth
