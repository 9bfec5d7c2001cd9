#pragma once

#include <optional>
#include <string_view>

namespace weft::ui {

/// What to multiply a number in the unit `from` by to have it in `to`, if they measure the same thing. Knows
/// the SI prefixes, and products and quotients such as "mN·m" and "kg/m²".
std::optional<double> conversionFactor(std::string_view from, std::string_view to);

}  // namespace weft::ui
