#pragma once

#include <string>
#include <string_view>

#include "core/data/quantity.hpp"

namespace weft::csv {

/// True for common units and their products: "kN", "m/s^2", "N·m", "°C", "%".
bool looksLikeUnit(std::string_view text);

/// True for a cell of a row of units: a known unit, anything in brackets, or "-" or "1" for none.
bool isUnitCell(std::string_view text);
/// Such a cell without its brackets; empty if it stands for none.
std::string unitIn(std::string_view text);

/// "Force (N)", "Force [N]" and "Force / N" give a name and a unit; "sin(x)" and "q[0]" are names.
Quantity quantityOf(std::string_view title);

}  // namespace weft::csv
