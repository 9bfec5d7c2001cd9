#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/cloth/math/patch.hpp"
#include "core/cloth/prepare/step_plan.hpp"

namespace weft::cloth {

/// Everything about the cloths that a back end reads and never changes, in the solver's units: lengths in
/// quanta, times in steps, forces in each cloth's force unit. Nodes are numbered patch by patch.
struct Model {
    StepPlan plan;
    double quantum = 0;  ///< m, a power of two

    std::vector<Patch> patches;
    std::vector<double> forceUnits;  ///< [patch] N
    std::vector<std::uint32_t> patchNodes;
    std::vector<MembraneTile> membrane;
    std::vector<BendingTile> bending;
    std::vector<CurveTile> curves;   ///< empty if no patch is curved
    std::uint32_t largestPatch = 0;  ///< in nodes
    bool damped = false;

    std::vector<float> mass;            ///< [node] kg
    std::vector<float> inverseMass;     ///< [node] as in NodeVelocity
    std::vector<std::uint32_t> nodeOf;  ///< [the geometry's node]
};

/// The damping's memory before the first batch; empty if nothing is damped.
inline std::vector<FlexTile> initialFlex(const Model& model) {
    FlexTile unknown{};
    for (auto& half : unknown.last) std::ranges::fill(half, -1.0F);
    return model.damped ? std::vector(model.membrane.size(), unknown) : std::vector<FlexTile>{};
}

}  // namespace weft::cloth
