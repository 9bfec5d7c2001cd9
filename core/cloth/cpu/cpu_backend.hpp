#pragma once

#include "core/cloth/solver.hpp"

namespace weft::cloth {

/// Steps patches side by side on all cores, several quads at a time in each.
class CpuBackend : public Backend {
public:
    [[nodiscard]] PatchLimits patchLimits() const override;
    [[nodiscard]] std::unique_ptr<Solver> makeSolver(const Model& model, Bindings bindings,
                                                     State state) const override;
};

}  // namespace weft::cloth
