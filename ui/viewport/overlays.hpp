#pragma once

#include <QWidget>

#include "ui/viewport/legend.hpp"

namespace weft::ui {

/// Hidden while the colours mean nothing.
class LegendOverlay : public QWidget {
public:
    explicit LegendOverlay(const Picture& picture);

    /// Call when the colouring, its range or the crossings have changed.
    void refresh();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Legend legend_;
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
