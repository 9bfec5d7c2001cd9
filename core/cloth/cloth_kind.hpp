#pragma once

#include "core/experiment/kind.hpp"

namespace weft::cloth {

Kind clothKind();

}  // namespace weft::cloth
