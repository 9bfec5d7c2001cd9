#pragma once

#include <string>

#include "core/experiment/registry.hpp"

namespace weft::cli {

/// What an entry point wires together.
struct Program {
    std::string version;
    std::string buildNote;  ///< for --version: whether CUDA is built in, or why not
    Registry registry;
    const Gpus& gpus;
};

enum class ExitStatus {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,  ///< what shells report for Ctrl-C
};

}  // namespace weft::cli
