#pragma once

#include "core/experiment/kind.hpp"

namespace weft::sort {

Kind sortKind();

}  // namespace weft::sort
