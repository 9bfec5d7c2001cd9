#pragma once

#include "tests/cloth/scenes.hpp"
#include "tests/experiment/backend_fixture.hpp"

namespace weft::cloth {

using OnBackend = BackendFixture<Backend>;

/// Inside a test, the plain name is one that GoogleTest reserves.
using ClothScene = Setup;

}  // namespace weft::cloth
