#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/experiment/results.hpp"

// Each of these takes its format from the name's ending, in any case, and writes each file atomically. They
// throw BadInput for an ending that they do not know, and RunFailure for a file that cannot be written.

namespace weft {

/// Is told the fraction done, and returns false to cancel.
using ExportProgress = std::function<bool(double fraction)>;

/// .csv or .npy
void exportTable(const std::filesystem::path& file, const Table& table);

/// .obj, .ply (with the frame's fields) or .stl
void exportFrame(const std::filesystem::path& file, const Scene& scene, const Frame& frame);

/// .glb or .gltf; .pc2, with the first frame beside it as .obj; or a frame's ending, for which "drape.obj"
/// gives drape-00000.obj onwards. Returns the files, or none if it was cancelled.
std::vector<std::filesystem::path> exportAnimation(const std::filesystem::path& file,
                                                   const Animation& animation,
                                                   const ExportProgress& progress = {});

/// The frame's vertices as a table: x, y, z and the fields.
Table vertexTable(const Scene& scene, const Frame& frame);
inline constexpr const char* kVertexTable = "vertices";

/// Makes file names of users' text: valid on Windows too, never a path, and distinct whatever the case.
class FileNamer {
public:
    /// Without an ending.
    std::string nameFor(std::string_view text);

private:
    std::vector<std::string> taken_;
};

}  // namespace weft
