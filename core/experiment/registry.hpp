#pragma once

#include <string_view>
#include <vector>

#include "core/experiment/kind.hpp"

namespace weft {

/// The kinds of experiment that a program offers. `app/` fills it.
class Registry {
public:
    explicit Registry(std::vector<Kind> kinds) : kinds_(std::move(kinds)) {}

    /// Throws BadInput for an unknown name.
    [[nodiscard]] const Kind& find(std::string_view name) const;
    [[nodiscard]] std::vector<KindDescription> descriptions() const;

private:
    std::vector<Kind> kinds_;
};

}  // namespace weft
