#pragma once

// Closed meshes, facing outwards, for the colliders that need no file. They throw BadInput for a shape that
// is too slender to mesh.

#include "core/cloth/setup.hpp"

namespace weft::cloth {

Mesh meshOf(const BoxShape& box);
/// Its vertices lie on the true surface, and its faces at most 0.3% of the radius inside.
Mesh meshOf(const CapsuleShape& capsule);
Mesh meshOf(const LatheShape& lathe);

}  // namespace weft::cloth
