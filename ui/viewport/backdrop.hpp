#pragma once

#include "ui/common/theme.hpp"

namespace weft::ui {

/// The colours behind and under the scene.
struct Backdrop {
    QColor sky;
    QColor ground;
    QColor grid;
    QColor shade;  ///< laid over the ground in a shadow
};

inline Backdrop backdropOf(theme::Mode mode) {
    if (mode == theme::Mode::Dark) return {{41, 44, 52}, {92, 98, 110}, {133, 140, 156}, {0, 0, 0, 107}};
    return {{247, 248, 250}, {226, 229, 235}, {168, 174, 186}, {20, 26, 44, 82}};
}

}  // namespace weft::ui
