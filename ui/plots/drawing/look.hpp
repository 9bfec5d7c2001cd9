#pragma once

#include <QColor>
#include <QFont>
#include <QPen>

#include "ui/common/theme.hpp"
#include "ui/plots/figure/figure.hpp"

namespace weft::ui {

/// A figure on paper is drawn in tenths of a millimetre, since QCustomPlot places things at whole units.
inline constexpr int kPaperUnitsPerInch = 254;

/// The colours and sizes of a figure on the screen or on paper.
struct Look {
    bool paper = false;
    theme::Mode mode = theme::Mode::Light;
    double dot = 1;     ///< drawing units in what would be a pixel on the screen
    double pixels = 1;  ///< of a bitmap, in a drawing unit
    QFont font;
    QColor background;
    QColor text;
    QColor axes;
    QColor grid;

    [[nodiscard]] int dots(double count) const { return qRound(count * dot); }
    [[nodiscard]] QColor colourOf(const Key& key) const;
    [[nodiscard]] QPen penFor(const Key& key) const;
};

Look screenLook(const QFont& font, double pixelRatio);
Look paperLook(double dpi);

/// On one line, and without the control characters that would make an SVG unreadable.
QString printable(const std::string& text);

void drawMarker(QPainter& painter, QPointF at, double radius, const Key& key, const Look& look);

}  // namespace weft::ui
