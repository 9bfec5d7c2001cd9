#pragma once

#include <string>

#include "core/experiment/json_fwd.hpp"

namespace weft::cli {

/// An object's members as aligned lines of name and value, for people. Nested objects are indented.
std::string readableText(const Json& object, std::size_t indent = 0);

}  // namespace weft::cli
