#pragma once

#include <string>

namespace weft::cli {

/// The output of `weft table`. `decimalMark` is "point", "comma" or empty. Throws BadInput.
std::string describeTable(const std::string& file, const std::string& decimalMark, bool asJson);

}  // namespace weft::cli
