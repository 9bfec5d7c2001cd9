#pragma once

#include <filesystem>

#include "core/experiment/kind.hpp"
#include "core/project/project.hpp"

namespace weft::ui {

/// Writes an experiment file for `weft run`, with paths relative to it. Inputs that only the project holds go
/// into a folder beside it. Throws BadInput if the experiment is invalid, or RunFailure.
void exportExperiment(const std::filesystem::path& file, const KindDescription& kind,
                      const ProjectExperiment& entry);

}  // namespace weft::ui
