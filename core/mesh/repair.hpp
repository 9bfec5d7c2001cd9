#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft {

struct MeshProblem {
    std::string kind;  ///< "coincident-vertices", "zero-area", "non-manifold", "slivers", ...
    std::uint64_t count = 0;
    std::string message;  ///< what was found and what was done about it
};

/// A mesh with its seams closed, in the file's numbering.
struct RepairedMesh {
    /// [vertex] the first vertex at the same place, which may be itself.
    std::vector<std::uint32_t> weldedTo;
    /// The triangles that remain after dropping repeats and those whose corners were welded together.
    /// Flat triangles with three distinct corners stay, because they hold T-junctions shut.
    std::vector<std::uint32_t> keptTriangles;
    std::vector<MeshProblem> problems;
};

RepairedMesh repair(const Mesh& mesh);

/// A sentence that suggests a `scale` if a mesh, multiplied by `scale`, looks like centimetres or millimetres
/// rather than metres; otherwise empty.
std::string unitHint(const Mesh& mesh, double scale = 1);

}  // namespace weft
