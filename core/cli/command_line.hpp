#pragma once

#include "core/cli/program.hpp"

namespace weft::cli {

/// All of `weft`: reads the arguments, carries out the command, reports errors and returns the exit status.
int runCommandLine(int argc, char** argv, const Program& program);

}  // namespace weft::cli
