#pragma once

#include <QRect>
#include <QStringList>

#include "ui/plots/drawing/legend.hpp"
#include "ui/plots/figure/ticks.hpp"

namespace weft::ui {

/// A figure, and the part of it that is shown.
struct Drawing {
    std::shared_ptr<const Figure> figure = std::make_shared<Figure>();
    Span x{0, 1};
    Span y{0, 1};
    Span colour{0, 1};
    bool legend = true;
};

Drawing drawingOf(std::shared_ptr<const Figure> figure, const Plot& plot);

// In dots.
inline constexpr double kTickLength = 4;
inline constexpr double kLabelGap = 3;
inline constexpr double kColourBarGap = 10;
inline constexpr double kColourBarWidth = 12;

struct Scale {
    Ticks ticks;
    QStringList labels;  ///< [major tick] shortened to fit
    QString title;       ///< likewise
    int slant = 0;       ///< of the labels, in degrees
    int depth = 0;       ///< from the axis to the far side of its title
};

/// Where the parts of a drawing go, so that no label is clipped or touches another.
struct Arrangement {
    QRect area;
    Scale x;
    Scale y;
    Scale colour;  ///< of a heat map
    PlotLegend legend;
    QPoint legendCorner;
};

Arrangement arrange(const Drawing& drawing, QSize size, const Look& look);

}  // namespace weft::ui
