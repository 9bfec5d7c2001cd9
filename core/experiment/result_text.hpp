#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/experiment/json_fwd.hpp"

namespace weft {

/// A value of a result for people: six digits, "yes" and "no", and lists without brackets.
std::string readableValue(const Json& value);

/// By dotted path.
using Leaves = std::vector<std::pair<std::string, const Json*>>;

/// What lies in objects and in lists of them.
Leaves leavesOf(const Json& object, const std::string& path = {});

/// A result's times and its kind's own fields.
Leaves figuresIn(const Json& result);

}  // namespace weft
