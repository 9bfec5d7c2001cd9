#pragma once

#include <tiny_gltf.h>

#include <string>
#include <vector>

#include "core/mesh/formats/format_error.hpp"

namespace weft::formats {

/// One of a glTF file's numbered objects. TinyGLTF checks few of the numbers itself.
template <typename Item>
const Item& gltfItem(const std::vector<Item>& items, int index, const char* what) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw FormatError(std::string(what) + " " + std::to_string(index) + " is named but not defined");
    }
    return items[index];
}

/// An accessor's numbers, `components` for each item, with sparse changes and normalisation applied.
std::vector<double> readAccessor(const tinygltf::Model& model, int index, std::size_t components);

}  // namespace weft::formats
