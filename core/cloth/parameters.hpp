#pragma once

#include <vector>

#include "core/experiment/parameter.hpp"

namespace weft::cloth {

std::vector<Parameter> clothParameters();

}  // namespace weft::cloth
