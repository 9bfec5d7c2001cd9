#pragma once

#include "core/sort/backend.hpp"
#include "tests/experiment/backend_fixture.hpp"

namespace weft::sort {

using SortBackend = BackendFixture<Backend>;

inline constexpr std::array kAlgorithms{Algorithm::Auto, Algorithm::Quick, Algorithm::Radix,
                                        Algorithm::Merge};

}  // namespace weft::sort
