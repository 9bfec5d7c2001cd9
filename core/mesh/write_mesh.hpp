#pragma once

#include <filesystem>
#include <span>

#include "core/mesh/mesh.hpp"

namespace weft {

enum class MeshFormat { Obj, Ply };

/// Writes atomically, with digits enough for a micrometre. Throws RunFailure, naming the file and the cause.
void writeMesh(const std::filesystem::path& file, MeshFormat format, std::span<const Point> positions,
               std::span<const Triangle> triangles);

}  // namespace weft
