#pragma once

#include "core/cloth/prepare/elements.hpp"

namespace weft::cloth {

/// A few small or thin triangles can set the step for a whole scene. Where adding at most 1% to each cloth's
/// mass at their corners lengthens the step by half or more, this adds it and says so. An even mesh is left
/// alone.
void addMassAtStiffNodes(const Geometry& geometry, const Setup& setup, std::vector<NodeLoad>& nodes,
                         const Log& log);

}  // namespace weft::cloth
