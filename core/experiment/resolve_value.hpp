#pragma once

#include <filesystem>
#include <string>

#include "core/experiment/parameter.hpp"

namespace weft {

/// `resolve` for one parameter that is neither a group nor a list.
Json resolveValue(const Parameter& parameter, const Json& value, const std::string& path,
                  const std::filesystem::path& base);

/// Throws the BadInput that says what the parameter at `path` allows.
[[noreturn]] void refuseValue(const Parameter& parameter, const Json& value, const std::string& path);

}  // namespace weft
