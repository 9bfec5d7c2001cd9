#pragma once

#include <vector>

#include "core/cloth/prepare/patches.hpp"

namespace weft::cloth {

/// Reorders quads, moving none far, so that in each run of 32 the nodes at a given corner differ modulo 32 as
/// far as they can. A GPU serves a warp's shared-memory access in as many turns as its busiest bank has
/// requests.
void orderByMemoryBanks(std::vector<PatchQuad>& quads);

}  // namespace weft::cloth
