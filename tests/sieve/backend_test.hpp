#pragma once

#include "core/sieve/backend.hpp"
#include "tests/experiment/backend_fixture.hpp"

namespace weft::sieve {

using Sieving = BackendFixture<Backend>;

}  // namespace weft::sieve
