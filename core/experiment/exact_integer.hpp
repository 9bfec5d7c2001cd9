#pragma once

#include <optional>
#include <string_view>

#include "core/experiment/json.hpp"

namespace weft {

/// Reads a sum of terms such as "12", "2.5e6", "2,000,000" and "2^64" without rounding, into a JSON integer.
/// Returns nothing unless every term is whole and the sum lies between -2^63 and 2^64-1.
std::optional<Json> readExactInteger(std::string_view text);

}  // namespace weft
