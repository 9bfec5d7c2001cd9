#pragma once

#include <string>
#include <vector>

#include "core/experiment/kind.hpp"

namespace weft::cli {

// What follows the options in `weft --help`, `weft run --help` and `weft KIND --help`.
std::string programHelp(const std::vector<KindDescription>& kinds);
std::string runHelp();
std::string kindHelp(const KindDescription& kind);

/// All of docs/parameters.md.
std::string markdownReference(const std::vector<KindDescription>& kinds);

}  // namespace weft::cli
