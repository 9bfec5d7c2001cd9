#pragma once

#include "core/sort/backend.hpp"

namespace weft::sort {

class CpuBackend final : public Backend {
public:
    [[nodiscard]] std::uint64_t capacity(std::size_t recordBytes) const override;
    [[nodiscard]] Timing sort(Records records, bool indexed, Algorithm algorithm,
                              const Progress& progress) const override;
    [[nodiscard]] std::unique_ptr<Trial> trial(const Recipe& recipe, bool withTransfers) const override;
};

/// A trial in which `sort` stands in for every algorithm.
std::unique_ptr<Trial> trialOnHost(const Recipe& recipe, void (*sort)(Records));

}  // namespace weft::sort
