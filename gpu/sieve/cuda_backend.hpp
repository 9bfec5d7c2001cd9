#pragma once

#include <optional>

#include "core/sieve/backend.hpp"
#include "gpu/runtime/stream.hpp"
#include "gpu/sieve/layout.hpp"

namespace weft::sieve {

/// A stretch is a segment, which one block sieves in shared memory.
class CudaBackend : public Backend {
public:
    /// With `smaller`, work is sized as for that card in place of the real one.
    explicit CudaBackend(const gpu::Target& target, std::optional<Card> smaller = {})
        : target_(target), smaller_(smaller) {}

    void tally(const Request& request, const BatchSink& take) const override;
    void list(const Request& request, const PrimeSink& take) const override;
    [[nodiscard]] double expectedSeconds(const Request& request) const override;

private:
    [[nodiscard]] Card card() const;

    gpu::Target target_;
    std::optional<Card> smaller_;
};

}  // namespace weft::sieve
