#pragma once

#include <set>

#include "core/project/archive.hpp"
#include "core/project/project.hpp"

// project.json. docs/project-format.md describes it.

namespace weft::store {

/// The project's results must be StoredResults. Throws BadInput for what could not be read again.
std::string projectText(const Project& project);

/// As the file has them.
Json jsonOf(const RunRecord& record);
Json jsonOf(const ProjectExperiment& experiment);

struct OpenedProject {
    std::shared_ptr<const Archive> archive;
    std::string savedBy;            ///< a version of Weft
    Project project;                ///< its experiments have no base yet
    std::set<std::string> entries;  ///< all that it refers to
};

/// Throws BadInput, naming the file and the cause.
OpenedProject readProject(const std::filesystem::path& file);

}  // namespace weft::store
