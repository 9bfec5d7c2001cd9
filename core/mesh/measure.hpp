#pragma once

#include "core/mesh/mesh.hpp"

namespace weft {

struct MeshBounds {
    Point low{};
    Point high{};
};

/// The box around the faces. Vertices that no face uses do not count; without faces it is zero.
MeshBounds boundsOf(const Mesh& mesh);

double areaOf(const Mesh& mesh);

}  // namespace weft
