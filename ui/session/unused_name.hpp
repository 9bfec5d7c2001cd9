#pragma once

#include "core/experiment/parameter_text.hpp"

namespace weft::ui {

/// `stem`, or else the first of "STEM 2", "STEM 3" and so on that none of `items` has. With `number` it
/// starts at that one.
template <class Named>
std::string unusedName(const std::vector<Named>& items, const std::string& stem, std::size_t number = 0) {
    std::string name = number == 0 ? stem : stem + ' ' + std::to_string(number);
    for (number = std::max<std::size_t>(number, 1); findNamed(items, name) != nullptr;) {
        name = stem + ' ' + std::to_string(++number);
    }
    return name;
}

}  // namespace weft::ui
