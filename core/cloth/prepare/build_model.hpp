#pragma once

#include "core/cloth/prepare/geometry.hpp"
#include "core/cloth/solver.hpp"

namespace weft::cloth {

/// Each `setback` (a run-away so far) shortens the step and widens the range of lengths. Throws BadInput.
Model buildModel(const Geometry& geometry, const Setup& setup, const std::vector<bool>& pinned,
                 const PatchLimits& limits, int setbacks, const Log& log);

}  // namespace weft::cloth
