#pragma once

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/io/errors.hpp"
#include "core/mesh/read_mesh.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft {

using Points = std::vector<Point>;
using Triangles = std::vector<Triangle>;
using TextureTriangle = std::array<TexturePoint, 3>;

inline Mesh meshFrom(std::string_view name, std::string_view bytes) {
    const ScratchFolder folder;
    return readMesh(folder.write(name, bytes));
}

inline std::string refusalOf(std::string_view name, std::string_view bytes) {
    return messageOf<BadInput>([&] { meshFrom(name, bytes); });
}

template <typename Number>
std::string packed(std::initializer_list<Number> values, std::endian order = std::endian::little) {
    std::string bytes;
    for (const Number value : values) {
        auto raw = std::bit_cast<std::array<char, sizeof(Number)>>(value);
        if (order != std::endian::native) std::reverse(raw.begin(), raw.end());
        bytes.append(raw.data(), raw.size());
    }
    return bytes;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// The mesh that most test files hold: a rectangle of 2 by 1.5, cut along its first diagonal.
inline const Points kRectangle{{0, 0, 0}, {2, 0, 0}, {2, 1.5, 0}, {0, 1.5, 0}};
inline const Triangles kTwoHalves{{0, 1, 2}, {0, 2, 3}};

inline bool isTheRectangle(const Mesh& mesh) {
    return mesh.positions == kRectangle && mesh.triangles == kTwoHalves;
}

}  // namespace weft
