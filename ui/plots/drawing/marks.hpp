#pragma once

#include "ui/plots/drawing/look.hpp"
#include "ui/plots/figure/thinning.hpp"

namespace weft::ui {

/// Draws the figure's data, with the painter's origin at the top left of the area. It needs no clipping,
/// which Qt's SVG lacks. `colours` is the span of a heat map's scale.
void drawMarks(QPainter& painter, const Figure& figure, const Mapping& mapping, Span colours,
               const Look& look);

}  // namespace weft::ui
