#pragma once

#include "core/sort/backend.hpp"
#include "gpu/runtime/stream.hpp"

namespace weft::sort {

class CudaBackend final : public Backend {
public:
    /// `sharedBytes` holds a block below the device's own limit, to take the path of a smaller card.
    explicit CudaBackend(const gpu::Target& target, std::uint64_t sharedBytes = ~std::uint64_t{0})
        : target_(target), sharedBytes_(sharedBytes) {}

    [[nodiscard]] std::uint64_t capacity(std::size_t recordBytes) const override;
    [[nodiscard]] Timing sort(Records records, bool indexed, Algorithm algorithm,
                              const Progress& progress) const override;
    [[nodiscard]] std::unique_ptr<Trial> trial(const Recipe& recipe, bool withTransfers) const override;

private:
    gpu::Target target_;
    std::uint64_t sharedBytes_;
};

}  // namespace weft::sort
