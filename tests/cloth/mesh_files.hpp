#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>

#include "core/mesh/mesh.hpp"

namespace weft::cloth {

/// OBJ text for a grid whose vertex j * columns + i lies at place(i, j). Diagonals and winding vary from cell
/// to cell. The texture's u runs along j.
inline std::string gridObj(int columns, int rows, const std::function<Point(int, int)>& place,
                           bool textured = false) {
    std::string text;
    for (int j = 0; j < rows; ++j) {
        for (int i = 0; i < columns; ++i)
            text += fmt::format("v {}\nvt {} {}\n", fmt::join(place(i, j), " "), j, i);
    }
    const auto face = [&](int a, int b, int c) {
        text += textured ? fmt::format("f {0}/{0} {1}/{1} {2}/{2}\n", a, b, c)
                         : fmt::format("f {} {} {}\n", a, b, c);
    };
    for (int j = 0; j + 1 < rows; ++j) {
        for (int i = 0; i + 1 < columns; ++i) {
            const int corner = j * columns + i + 1;
            const bool rising = (i * 7 + j * 3) % 5 < 2;
            face(corner, corner + 1, corner + columns + (rising ? 1 : 0));
            face(corner + (rising ? 0 : 1), corner + columns, corner + columns + 1);
        }
    }
    return text;
}

}  // namespace weft::cloth
