#pragma once

#include <filesystem>

#include "core/experiment/kind.hpp"
#include "core/project/inputs.hpp"

// The .weft file. docs/project-format.md describes it.

namespace weft {

/// By its ending, in any case, or else by its first bytes.
bool isProjectFile(const std::filesystem::path& file);

/// Reads the project's JSON, and all else when it is first needed. Writes nothing. Each experiment's base is
/// the `unpackedFolder` of its inputs under `cache`, or the project's own folder if it has none.
/// Throws BadInput, naming the file and the cause.
Project openProject(const std::filesystem::path& file, const std::filesystem::path& cache);

/// Replaces `file` all at once or not at all, also if the project was opened from it, and captures the files
/// of its experiments. Never replaces a project that `openProject` would refuse. Safe on any thread. Returns
/// warnings; throws RunFailure.
std::vector<std::string> saveProject(const std::filesystem::path& file, const Project& project,
                                     const std::vector<KindDescription>& kinds,
                                     InputMemory* memory = nullptr);

}  // namespace weft
