#pragma once

#include "core/cloth/solver.hpp"
#include "gpu/runtime/stream.hpp"

namespace weft::cloth {

/// One kernel a batch, in which each block keeps a patch in its registers and shared memory.
class CudaBackend : public Backend {
public:
    explicit CudaBackend(const gpu::Target& target) : target_(target) {}

    [[nodiscard]] PatchLimits patchLimits() const override;
    [[nodiscard]] std::unique_ptr<Solver> makeSolver(const Model& model, Bindings bindings,
                                                     State state) const override;

private:
    gpu::Target target_;
};

}  // namespace weft::cloth
