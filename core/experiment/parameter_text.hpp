#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/experiment/parameter.hpp"

// The words that errors, help and the reference share.

namespace weft {

/// "a number above 0", "3 numbers [x, y, z]", "one of rk4, euler".
std::string allowedValues(const Parameter& parameter);

/// A value as a user would write it: JSON with a space after commas and no idle ".0".
std::string valueText(const Json& value);

/// `valueText`, cut short enough for a message.
std::string briefText(const Json& value);

/// "did you mean "gravity"?" if one of `known` is close to `name`, otherwise "expected one of ...".
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

std::string joined(const std::vector<std::string>& words);

/// "cloths.0" and "fabric" give "cloths.0.fabric"; the root's path is empty.
std::string childPath(std::string_view parent, std::string_view name);

template <class Named>
std::vector<std::string> namesOf(const std::vector<Named>& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Named& item : items) names.push_back(item.name);
    return names;
}

/// The item of that name, or null.
template <class Named>
const Named* findNamed(const std::vector<Named>& items, std::string_view name) {
    for (const Named& item : items) {
        if (item.name == name) return &item;
    }
    return nullptr;
}

}  // namespace weft
