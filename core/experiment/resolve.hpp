#pragma once

#include <filesystem>
#include <vector>

#include "core/experiment/parameter.hpp"

namespace weft {

/// Checks `given` against the declarations and returns complete parameters, in the order declared:
/// - defaults are filled in; Optional and unchosen Alternative members are absent;
/// - a null counts as left out, but is refused for a plain value that has a default;
/// - presets are expanded into members, and no "preset" member remains;
/// - Number and Numbers are doubles, NumberOrAll is an array, and a Box is [low corner, high corner];
/// - Integer and Integers are exact 64-bit integers;
/// - a File is an absolute UTF-8 path, relative ones being taken from `base`. It need not exist.
/// Resolving the result changes nothing. Throws BadInput with the dotted path, the value and what is allowed.
Json resolve(const std::vector<Parameter>& declared, const Json& given, const std::filesystem::path& base);

/// Whether a run can go from one set of resolved parameters to the other without starting again.
bool differOnlyInLive(const std::vector<Parameter>& declared, const Json& before, const Json& after);

}  // namespace weft
