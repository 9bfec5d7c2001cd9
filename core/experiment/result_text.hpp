#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/experiment/json_fwd.hpp"

namespace weft {

/// A value of a result for people: six digits, "yes" and "no", and lists without brackets.
std::string readableValue(const Json& value);

/// What lies in objects and in lists of them, by dotted path.
std::vector<std::pair<std::string, const Json*>> leavesOf(const Json& object, const std::string& path = {});

}  // namespace weft
