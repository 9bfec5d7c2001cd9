#include "core/cli/readable_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/experiment/json.hpp"
#include "core/experiment/result_text.hpp"

namespace weft::cli {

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
