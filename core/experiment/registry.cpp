#include "core/experiment/registry.hpp"

#include <fmt/core.h>

#include "core/experiment/parameter_text.hpp"
#include "core/io/errors.hpp"

namespace weft {

const Kind& Registry::find(std::string_view name) const {
    for (const Kind& kind : kinds_) {
        if (kind.description.name == name) return kind;
    }
    throw BadInput(
        fmt::format("unknown kind {}; {}", briefText(name), suggestion(name, namesOf(descriptions()))));
}

std::vector<KindDescription> Registry::descriptions() const {
    std::vector<KindDescription> all;
    all.reserve(kinds_.size());
    for (const Kind& kind : kinds_) all.push_back(kind.description);
    return all;
}

}  // namespace weft
