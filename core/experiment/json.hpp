#pragma once

#include <nlohmann/json.hpp>

namespace weft {

/// Keeps members in the order written, so files and results read as they were declared.
using Json = nlohmann::ordered_json;

}  // namespace weft
