#pragma once

#include <filesystem>

#include "core/cli/run_command.hpp"

// Neither of these changes the project. They throw BadInput if it cannot be opened.

namespace weft::cli {

struct ProjectChoice {
    std::vector<std::string> experiments;  ///< names or ids; all if it is empty
    bool keptRuns = false;                 ///< in place of the experiments themselves
};

/// Runs what is chosen and prints the results. One failure does not stop the rest, but sets the status.
ExitStatus runProject(const Program& program, const std::filesystem::path& file, const ProjectChoice& choice,
                      const std::vector<std::string>& settings, const RunOptions& options);

/// Prints what the project holds. Damage anywhere in it counts as bad input.
ExitStatus listProject(const std::filesystem::path& file, bool json);

}  // namespace weft::cli
