#pragma once

#include "ui/plots/drawing/arrangement.hpp"
#include "ui/plots/figure/thinning.hpp"

namespace weft::ui {

/// A drawing with its axes. It hides QCustomPlot, whose header is slow to compile.
class Chart {
public:
    Chart();
    ~Chart();

    [[nodiscard]] QWidget& widget() const;
    void set(Drawing drawing, Look look);
    void redraw();
    /// `size` is in drawing units, each of which becomes `scale` of the device's. False if it cannot be
    /// opened.
    bool print(QPaintDevice& device, QSize size, double scale);

    [[nodiscard]] const Drawing& drawing() const;
    /// Of the data, in the widget, as it was last drawn.
    [[nodiscard]] QRect area() const;
    [[nodiscard]] Mapping mapping() const;

private:
    class Widget;

    std::unique_ptr<Widget> widget_;
};

}  // namespace weft::ui
