#include "core/experiment/resolve.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/experiment/parameter_text.hpp"
#include "core/experiment/resolve_value.hpp"
#include "core/io/errors.hpp"

namespace weft {
namespace {

using std::filesystem::path;

Json resolveParameter(const Parameter& parameter, const Json& value, const std::string& where,
                      const path& base);

/// Null if the member is absent or null.
const Json* givenMember(const Json& object, const std::string& name) {
    const auto found = object.find(name);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

void refuseUnknownNames(const std::vector<Parameter>& members, const Json& given, const std::string& where) {
    for (auto item = given.begin(); item != given.end(); ++item) {
        if (findNamed(members, item.key()) != nullptr) continue;
        throw BadInput(fmt::format("unknown parameter {}; {}", valueText(childPath(where, item.key())),
                                   suggestion(item.key(), namesOf(members))));
    }
}

std::vector<std::string> chosenAlternatives(const std::vector<Parameter>& members, const Json& given) {
    std::vector<std::string> chosen;
    for (const Parameter& member : members) {
        const bool isGiven = givenMember(given, member.name) != nullptr;
        if (member.presence == Presence::Alternative && isGiven) chosen.push_back(member.name);
    }
    return chosen;
}

void requireOneAlternative(const std::vector<Parameter>& members, const Json& given,
                           const std::string& where) {
    std::vector<std::string> offered;
    for (const Parameter& member : members) {
        if (member.presence == Presence::Alternative) offered.push_back(member.name);
    }
    const std::vector<std::string> chosen = chosenAlternatives(members, given);
    if (offered.empty() || chosen.size() == 1) return;
    throw BadInput(fmt::format("{} needs exactly one of {}, but has {}",
                               where.empty() ? "the experiment" : where, joined(offered),
                               chosen.empty() ? "none" : joined(chosen)));
}

Json defaultOf(const Parameter& parameter) {
    if (parameter.type == ParameterType::Group) return Json::object();
    const bool isList = parameter.type == ParameterType::List ||
                        (parameter.type == ParameterType::Integers && parameter.components.empty());
    return isList && parameter.initial.is_null() ? Json::array() : parameter.initial;
}

Json resolveMembers(const std::vector<Parameter>& members, const Json& given, const std::string& where,
                    const path& base) {
    if (!given.is_object()) {
        throw BadInput(fmt::format("{} is {}, but must be an object with some of {}",
                                   where.empty() ? "the experiment" : where, briefText(given),
                                   joined(namesOf(members))));
    }
    refuseUnknownNames(members, given, where);
    requireOneAlternative(members, given, where);
    Json resolved = Json::object();
    for (const Parameter& member : members) {
        const std::string memberPath = childPath(where, member.name);
        if (const Json* value = givenMember(given, member.name)) {
            resolved[member.name] = resolveParameter(member, *value, memberPath, base);
        } else if (member.presence == Presence::Defaulted) {
            // Scripts write NaN as null, which must not quietly turn into the default.
            if (given.contains(member.name) && member.members.empty())
                refuseValue(member, nullptr, memberPath);
            resolved[member.name] = resolveParameter(member, defaultOf(member), memberPath, base);
        } else if (member.presence == Presence::Required) {
            throw BadInput(fmt::format("{} is missing; it must be {}", memberPath, allowedValues(member)));
        }
    }
    return resolved;
}

const Json& presetValues(const Parameter& group, const Json& name, const std::string& where) {
    const std::string word = name.is_string() ? name.get<std::string>() : "";
    if (const Preset* preset = findNamed(group.presets, word)) return preset->values;
    throw BadInput(fmt::format("{} is {}, which is not a preset; {}", where, briefText(name),
                               suggestion(word, namesOf(group.presets))));
}

/// The members given, and the named preset's values for the rest.
Json withPresetExpanded(const Parameter& group, const Json& value, const std::string& where) {
    if (group.presets.empty()) return value;
    if (value.is_string()) return presetValues(group, value, where);
    if (!value.is_object()) refuseValue(group, value, where);
    Json expanded = value;
    expanded.erase("preset");
    const Json* name = givenMember(value, "preset");
    if (name == nullptr) return expanded;
    const Json& values = presetValues(group, *name, where + ".preset");
    const bool hasChosen = !chosenAlternatives(group.members, value).empty();
    for (const Parameter& member : group.members) {
        const bool overridden =
            value.contains(member.name) || (hasChosen && member.presence == Presence::Alternative);
        if (!overridden && values.contains(member.name)) expanded[member.name] = values.at(member.name);
    }
    return expanded;
}

Json resolveList(const Parameter& list, const Json& value, const std::string& where, const path& base) {
    const bool needsEntry = list.presence == Presence::Required;
    if (!value.is_array() || (needsEntry && value.empty())) refuseValue(list, value, where);
    Json entries = Json::array();
    for (const Json& entry : value) {
        const std::string entryPath = childPath(where, std::to_string(entries.size()));
        entries.push_back(resolveMembers(list.members, entry, entryPath, base));
    }
    return entries;
}

Json resolveParameter(const Parameter& parameter, const Json& value, const std::string& where,
                      const path& base) {
    if (parameter.type == ParameterType::Group) {
        return resolveMembers(parameter.members, withPresetExpanded(parameter, value, where), where, base);
    }
    if (parameter.type == ParameterType::List) return resolveList(parameter, value, where, base);
    return resolveValue(parameter, value, where, base);
}

bool isLiveChange(const Parameter& parameter, const Json* before, const Json* after) {
    if (parameter.live) return true;
    if (before == nullptr || after == nullptr) return before == after;
    if (parameter.type == ParameterType::Group) return differOnlyInLive(parameter.members, *before, *after);
    if (parameter.type != ParameterType::List) return *before == *after;
    return std::equal(
        before->begin(), before->end(), after->begin(), after->end(),
        [&](const Json& a, const Json& b) { return differOnlyInLive(parameter.members, a, b); });
}

}  // namespace

Json resolve(const std::vector<Parameter>& declared, const Json& given, const path& base) {
    return resolveMembers(declared, given.is_null() ? Json::object() : given, "", base);
}

bool differOnlyInLive(const std::vector<Parameter>& declared, const Json& before, const Json& after) {
    return std::all_of(declared.begin(), declared.end(), [&](const Parameter& parameter) {
        return isLiveChange(parameter, givenMember(before, parameter.name),
                            givenMember(after, parameter.name));
    });
}

}  // namespace weft
