#pragma once

#include <filesystem>
#include <vector>

#include "core/mesh/mesh.hpp"

namespace weft {

/// One surface in several shapes.
struct MeshSequence {
    std::vector<std::vector<Point>> frames;  ///< [frame][vertex]
    std::vector<Triangle> triangles;
};

constexpr std::uint64_t kMaxSequenceBytes = std::uint64_t{2} << 30;

/// Reads files that have the same faces. Vertices that coincide in all of them are welded; collapsed and
/// repeated triangles and unused vertices are left out. Throws BadInput, naming the file, if the faces
/// differ, none remains, or the positions would take more than `mostBytes`.
MeshSequence readMeshSequence(const std::vector<std::filesystem::path>& files,
                              std::uint64_t mostBytes = kMaxSequenceBytes);

}  // namespace weft
