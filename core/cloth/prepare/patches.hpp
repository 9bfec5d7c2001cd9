#pragma once

#include <optional>
#include <vector>

#include "core/cloth/prepare/geometry.hpp"
#include "core/cloth/solver.hpp"

namespace weft::cloth {

struct PatchQuad {
    std::uint32_t quad;
    std::uint32_t ring;  ///< the innermost of its corners'
    std::array<std::uint16_t, kStencilSize> stencil;
};

/// Which nodes and quads a patch holds, in the geometry's numbering.
struct PatchContents {
    std::vector<std::uint32_t> owned;  ///< in rising order, like `nodes`
    std::vector<std::uint32_t> nodes;  ///< owned or not
    std::vector<PatchQuad> quads;      ///< roughly ring by ring
};

/// Patches that can each take `steps` steps alone, or nothing if even one node's halo exceeds the capacity.
/// No patch spans two cloths.
std::optional<std::vector<PatchContents>> cutIntoPatches(const Geometry& geometry, int steps,
                                                         const PatchLimits& limits);

}  // namespace weft::cloth
