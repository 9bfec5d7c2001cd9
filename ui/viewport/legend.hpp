#pragma once

#include <QRect>
#include <QString>

class QFontMetrics;
class QPainter;

namespace weft::ui {

struct Picture;
namespace theme {
struct Colours;
}

/// Says what a picture's colours mean, on screen or in an export.
class Legend {
public:
    explicit Legend(const Picture& picture) : picture_(picture) {}

    /// Call when the colouring or the crossings have changed.
    void refresh();

    /// Empty while the colours mean nothing.
    [[nodiscard]] const QString& title() const { return title_; }
    [[nodiscard]] QSize size(const QFontMetrics& font) const;
    /// With its corner at the painter's origin, in the painter's font.
    void paint(QPainter& painter, const theme::Colours& colours) const;

private:
    void paintScale(QPainter& painter, QRect area) const;
    void paintClasses(QPainter& painter, const QRect& area) const;

    const Picture& picture_;
    QString title_;
    int rows_ = 1;
    int classCount_ = 0;
    quint64 countedVersion_ = 0;
};

}  // namespace weft::ui
