#pragma once

#include <span>
#include <vector>

#include "core/cloth/prepare/geometry.hpp"

namespace weft::cloth {

/// Reorders `nodes` into `parts` compact groups of nearly equal size, each in rising order, and returns them.
std::vector<std::span<std::uint32_t>> partition(std::span<std::uint32_t> nodes, std::size_t parts,
                                                std::span<const Direction> places);

}  // namespace weft::cloth
