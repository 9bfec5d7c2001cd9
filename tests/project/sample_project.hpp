#pragma once

#include "core/experiment/kind.hpp"
#include "core/project/project.hpp"

namespace weft::sample {

/// The kind "files", with a "mesh", and a list "parts" that each have a "mesh" and a numbered "motion.file".
const std::vector<KindDescription>& kinds();

/// Every member of the scene and of the frames has a value of its own. Frames are made when asked for.
Animation animation(std::uint32_t vertices, std::uint64_t first, std::uint64_t last, double seed = 0);

/// Time, and sines of it.
std::shared_ptr<const Table> series(std::size_t rows, std::size_t columns, double seed = 0);

Run run(const std::string& id, std::shared_ptr<const Results> results);

/// Has something of everything but input files.
Project project();

/// All that a project holds, with numbers by their bits, so that two projects can be compared as text.
std::string dump(const Project& project);

}  // namespace weft::sample
