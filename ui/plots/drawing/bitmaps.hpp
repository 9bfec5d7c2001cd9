#pragma once

#include <QImage>

#include "ui/plots/figure/thinning.hpp"

// What has more marks than the plot's area has room for is drawn as pixels, in a time that grows no faster
// than the rows and the pixels.

namespace weft::ui {

class Ink {
public:
    /// Covers the mapping's area, with this many `pixels` in a unit.
    Ink(const Mapping& mapping, double pixels);

    /// `radius` is in the mapping's units.
    void addPoints(const std::vector<double>& x, const std::vector<double>& y, double radius, QRgb colour);
    /// A line longer than `budget` pixels inks most of them many times over, so only some of its steps to
    /// inked pixels are drawn.
    void addLine(const Strokes& strokes, double radius, QRgb colour, double budget);

    /// Null if nothing was added.
    [[nodiscard]] const QImage& image() const { return image_; }

private:
    enum class Mark : std::uint8_t { None, Inked };

    Mark& markAt(Spot pixel) {
        return marks_[static_cast<int>(pixel.y) * width_ + static_cast<int>(pixel.x)];
    }
    void markStep(Spot from, Spot to);
    void spread(double radius, QRgb colour);

    Mapping mapping_;  ///< to pixels
    double pixels_;
    int width_;
    int height_;
    std::vector<Mark> marks_;  ///< [y][x] the middles of the marks of one curve
    QImage image_;
};

/// The colour at that fraction of a heat map's scale, or at its nearer end.
QRgb heatColour(double fraction);

/// Where several cells share a pixel, it shows their mean. It is clear where there are none.
QImage heatImage(const HeatCells& field, const Mapping& mapping, Span colours, double pixels);

}  // namespace weft::ui
