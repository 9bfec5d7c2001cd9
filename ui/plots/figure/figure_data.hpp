#pragma once

#include "ui/plots/figure/figure.hpp"

namespace weft::ui {

/// The columns that the figure draws, side by side, with all their rows and in their own units. Shorter ones
/// end in empty cells.
Table dataOf(const Figure& figure);

}  // namespace weft::ui
