#include "core/cli/readable_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/experiment/parameter_text.hpp"

namespace weft::cli {
namespace {

std::string readableValue(const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
    if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
    if (value.empty()) return "none";
    if (!value.is_array()) return valueText(value);
    std::vector<std::string> parts;
    for (const Json& part : value) parts.push_back(part.is_array() ? valueText(part) : readableValue(part));
    return joined(parts);
}

}  // namespace

std::string readableText(const Json& object, std::size_t indent) {
    std::size_t width = 0;
    for (auto item = object.begin(); item != object.end(); ++item) width = std::max(width, item.key().size());
    std::string text;
    for (auto item = object.begin(); item != object.end(); ++item) {
        text.append(indent, ' ');
        if (item->is_object()) {
            text += item.key() + "\n" + readableText(*item, indent + 2);
        } else {
            text += fmt::format("{:<{}}  {}\n", item.key(), width, readableValue(*item));
        }
    }
    return text;
}

}  // namespace weft::cli
