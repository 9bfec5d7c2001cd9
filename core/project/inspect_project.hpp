#pragma once

#include <filesystem>

#include "core/experiment/json_fwd.hpp"

namespace weft {

/// What a project holds, after reading every entry. "problems" lists those that are damaged.
/// Throws BadInput if the project cannot be opened at all.
Json inspectProject(const std::filesystem::path& file);

}  // namespace weft
