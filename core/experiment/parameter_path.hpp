#pragma once

#include <string_view>
#include <vector>

#include "core/experiment/parameter.hpp"

// A dotted path leads through members, list indices and components: "cloths.0.fabric.stretch.1".

namespace weft {

/// The value at a path, or null if there is none. The empty path is the root.
const Json* valueAt(const Json& parameters, std::string_view path);

/// The declaration that governs a path (a list's for one of its entries, a vector's for a component), or
/// null.
const Parameter* declarationAt(const std::vector<Parameter>& declared, std::string_view path);

/// Changes parameters as given, that is, before `resolve`, which is what checks the value.
/// - Missing groups are created, and an index equal to a list's size appends.
/// - A group given as a preset's name keeps that preset; "GROUP.preset" changes it and keeps the overrides.
/// - Setting an Alternative, or anything in it, drops its siblings.
/// - A component may be named ("gravity.z"), and the others keep the values that they had by default.
/// - A null removes the member or the list entry.
/// Throws BadInput for a path that the declarations do not have, and then leaves `given` as it was.
void setParameter(const std::vector<Parameter>& declared, Json& given, std::string_view path, Json value);

/// What a user means by `text` at a path: a JSON value, "1,2,3" for a vector, or else a bare word.
Json readSetting(const std::vector<Parameter>& declared, std::string_view path, std::string_view text);

}  // namespace weft
