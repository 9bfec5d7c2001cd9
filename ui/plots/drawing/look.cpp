#include "ui/plots/drawing/look.hpp"

#include <QFontInfo>
#include <QPainter>
#include <numbers>

namespace weft::ui {

QColor Look::colourOf(const Key& key) const {
    if (key.shade) {  // without the end of the scale that fades into the background
        return theme::scaleColour(mode == theme::Mode::Dark ? 0.25 + 0.75 * *key.shade : 0.85 * *key.shade);
    }
    return key.colour == Key::kNeutral ? text : theme::classColour(key.colour, mode);
}

QPen Look::penFor(const Key& key) const {
    static const std::array<QList<double>, 7> kPatterns{
        {{4, 2}, {1, 1.5}, {5, 1.5, 1, 1.5}, {9, 2}, {4, 1.5, 1, 1.5, 1, 1.5}, {2, 4}, {8, 1.5, 3, 1.5}}};
    QPen pen(colourOf(key), (key.shade ? 1 : 1.5) * dot, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    const std::size_t dashes = (paper ? key.greyDashes : key.dashes) % (kPatterns.size() + 1);
    if (dashes > 0) pen.setDashPattern(kPatterns[dashes - 1]);
    return pen;
}

Look screenLook(const QFont& font, double pixelRatio) {
    const theme::Colours& colours = theme::colours();
    Look look{false,        theme::mode(),   1,           pixelRatio, font, colours.sunken,
              colours.text, colours.dimText, colours.line};
    look.font.setPointSizeF(QFontInfo(font).pointSizeF() * 0.9);
    look.grid.setAlphaF(0.5);
    return look;
}

Look paperLook(double dpi) {
    QFont font("DejaVu Sans");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(28);  // 8 pt
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return {true,      theme::Mode::Light, 2.3,       dpi / kPaperUnitsPerInch, font,
            Qt::white, Qt::black,          Qt::black, QColor(0xe6, 0xe6, 0xe6)};
}

QString printable(const std::string& text) {
    QString line = QString::fromStdString(text);
    const auto isControl = [](QChar each) {
        return each.category() == QChar::Other_Control || each.isNonCharacter();
    };
    std::replace_if(line.begin(), line.end(), isControl, QChar(' '));
    return line.simplified();
}

void drawMarker(QPainter& painter, QPointF at, double radius, const Key& key, const Look& look) {
    struct Shape {
        int corners;
        double turn;  ///< of the first corner from the top, in half turns
        double size;  ///< so that all look as large as the disc
    };
    static constexpr std::array<Shape, 5> kShapes{
        {{0, 0, 1}, {4, 0.25, 1.25}, {3, 0, 1.4}, {4, 0, 1.3}, {3, 1, 1.4}}};
    const Shape& shape = kShapes[key.marker % kShapes.size()];
    const bool hollow = key.tagged || key.marker / kShapes.size() % 2 == 1;
    painter.setPen(hollow ? QPen(look.colourOf(key), look.dot) : QPen(Qt::NoPen));
    painter.setBrush(hollow ? look.background : look.colourOf(key));
    if (shape.corners == 0) return painter.drawEllipse(at, radius, radius);
    QPolygonF corners;
    for (int i = 0; i < shape.corners; ++i) {
        const double angle = std::numbers::pi * (shape.turn + 2.0 * i / shape.corners);
        corners << at + radius * shape.size * QPointF(std::sin(angle), -std::cos(angle));
    }
    painter.drawPolygon(corners);
}

}  // namespace weft::ui
