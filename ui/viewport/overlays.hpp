#pragma once

#include <QWidget>

namespace weft::ui {

struct Picture;

/// Says what the colours mean. Hidden while they mean nothing.
class Legend : public QWidget {
public:
    explicit Legend(const Picture& picture);

    /// Call when the colouring, its range or the crossings have changed.
    void refresh();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintScale(QPainter& painter, QRect area) const;
    void paintClasses(QPainter& painter, const QRect& area) const;

    const Picture& picture_;
    QString title_;
    int classCount_ = 0;
    quint64 countedVersion_ = 0;
};

/// Shows which way x, y and z point.
class AxesMarker : public QWidget {
public:
    explicit AxesMarker(const Picture& picture);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Picture& picture_;
};

}  // namespace weft::ui
