#pragma once

#include "core/experiment/kind.hpp"

namespace weft::sieve {

Kind sieveKind();

}  // namespace weft::sieve
