#pragma once

#include <vector>

#include "core/experiment/kind.hpp"

namespace weft::cloth {

std::vector<Example> clothExamples();

/// The scene into which the workbench puts an opened mesh.
Json meshExample();

}  // namespace weft::cloth
