#pragma once

#include "core/experiment/kind.hpp"

namespace weft::sieve {

KindDescription sieveDescription();

}  // namespace weft::sieve
