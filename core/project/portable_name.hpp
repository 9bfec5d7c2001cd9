#pragma once

#include <string>
#include <string_view>

namespace weft::store {

/// A file's name, changed as little as it must be to name a plain file in its folder on every system.
/// The rule is part of the format: a stricter one would refuse projects that were saved before.
std::string portableName(std::string_view name);

/// Whether it is portable names joined by "/", and so cannot lead out of a folder.
bool isPortablePath(std::string_view path);

/// Of ASCII letters.
std::string lowerCase(std::string text);

}  // namespace weft::store
