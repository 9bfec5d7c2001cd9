#pragma once

#include "core/experiment/scene.hpp"

namespace weft {

/// A scene with one texture point a vertex. Its own vertices come first, in order, and then a copy of a
/// vertex for each further texture point that meets there.
struct SeamlessMesh {
    std::vector<std::uint32_t> original;  ///< [vertex] the scene's
    std::vector<TexturePoint> texture;    ///< [vertex], or empty if the scene has none
    std::vector<Triangle> triangles;
};

SeamlessMesh cutAtTextureSeams(const Scene& scene);

}  // namespace weft
