#pragma once

#include <vector>

#include "core/cloth/prepare/collider_mesh.hpp"

namespace weft::cloth {

/// m, in any of its frames.
double longestEdgeOf(const ColliderMesh& mesh);

/// The same surfaces, the moving ones first, with edges halved until none is longer than `longest` (m), or
/// as far towards that as a modest number of triangles allows. Floats place a point on a long edge too
/// roughly.
std::vector<ColliderMesh> refineForContact(std::vector<ColliderMesh> meshes, double longest);

}  // namespace weft::cloth
