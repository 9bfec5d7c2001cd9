#pragma once

#include <cstdint>
#include <vector>

#include "core/mesh/measure.hpp"
#include "core/mesh/mesh.hpp"
#include "core/mesh/repair.hpp"

namespace weft {

/// What a mesh holds, in the file's own units and before any repair.
struct MeshReport {
    std::uint64_t vertices = 0;  ///< distinct positions
    std::uint64_t triangles = 0;
    double area = 0;
    MeshBounds bounds;
    std::vector<MeshProblem> problems;  ///< those of repair(), then the unit hint under the kind "units"
};

MeshReport reportOn(const Mesh& mesh);

}  // namespace weft
