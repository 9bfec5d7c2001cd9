#pragma once

#include <string>

#include "core/cli/program.hpp"
#include "core/experiment/experiment_file.hpp"

namespace weft::cli {

struct RunOptions {
    std::string device = "auto";
    std::string out;     ///< a folder, or empty
    std::string frames;  ///< an ending without its dot, or empty
    bool json = false;
    bool checkLaunches = false;
};

/// Runs, writes the files asked for and prints the result. Throws BadInput or RunFailure, after saving
/// whatever the run had produced.
ExitStatus runExperiment(const Program& program, const Experiment& experiment, const RunOptions& options);

}  // namespace weft::cli
