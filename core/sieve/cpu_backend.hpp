#pragma once

#include "core/sieve/backend.hpp"

namespace weft::sieve {

/// Kim Walisch's primesieve library, on all cores.
class CpuBackend : public Backend {
public:
    void tally(const Request& request, const BatchSink& take) const override;
    void list(const Request& request, const PrimeSink& take) const override;
    [[nodiscard]] double expectedSeconds(const Request& request) const override;
};

}  // namespace weft::sieve
