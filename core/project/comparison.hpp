#pragma once

#include "core/project/project.hpp"

namespace weft {

struct Difference {
    std::string path;                 ///< dotted
    std::vector<std::string> values;  ///< [run] as a user would write them; empty where a run has none
};

/// The resolved parameters that are not the same in all of the runs. A file differs if its contents do.
std::vector<Difference> differences(const std::vector<const RunRecord*>& runs);

}  // namespace weft
