#pragma once

#include "core/cloth/prepare/geometry.hpp"
#include "core/cloth/solver.hpp"

namespace weft::cloth {

/// Fills the bindings' air nodes and far edges. StepConstants::airDensity is then in kg/m^3.
void bindAir(const Geometry& geometry, const Model& model, Bindings& bindings);

}  // namespace weft::cloth
