#pragma once

#include <string>

namespace weft {

enum class Level { Info, Warning, Error };

struct Diagnostic {
    Level level = Level::Info;
    std::string source;  ///< what speaks: "cloth", "mesh", "cuda:0", "worker"
    std::string message;
    std::string remedy;  ///< may be empty
};

}  // namespace weft
