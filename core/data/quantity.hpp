#pragma once

#include <string>

namespace weft {

/// A measured quantity. Series with the same `plot` share a pane and a unit.
struct Quantity {
    std::string name;
    std::string unit;
    std::string plot;
    bool logarithmic = false;  ///< it spans decades, and is zero where it does not apply

    bool operator==(const Quantity&) const = default;
};

}  // namespace weft
