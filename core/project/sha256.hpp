#pragma once

#include <string>
#include <string_view>

namespace weft::store {

/// As 64 lower-case hexadecimal digits.
std::string sha256Of(std::string_view bytes);

}  // namespace weft::store
