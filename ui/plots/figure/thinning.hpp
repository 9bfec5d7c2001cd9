#pragma once

#include "ui/plots/figure/figure.hpp"

namespace weft::ui {

/// From the top left corner of the plot's area, in the units of what is drawn on.
struct Spot {
    double x = 0;
    double y = 0;
};

/// Where places fall in the plot's area.
struct Mapping {
    Span x;
    Span y;
    double width = 1;
    double height = 1;

    [[nodiscard]] double across(double place) const { return (place - x.low) * (width / x.size()); }
    [[nodiscard]] double down(double place) const { return (y.high - place) * (height / y.size()); }
    [[nodiscard]] Spot spotOf(double placeX, double placeY) const { return {across(placeX), down(placeY)}; }
    [[nodiscard]] bool shows(double placeX, double placeY) const {
        return x.holds(placeX) && y.holds(placeY);
    }
    [[nodiscard]] double xAt(double across) const { return x.low + across / width * x.size(); }
    [[nodiscard]] double yAt(double down) const { return y.high - down / height * y.size(); }
};

/// Stretches of a line, each of one spot or more.
struct Strokes {
    std::vector<Spot> spots;
    std::vector<std::size_t> starts;  ///< [stroke] its first spot
    double length = 0;                ///< in steps across and down

    [[nodiscard]] std::size_t end(std::size_t stroke) const {
        return stroke + 1 < starts.size() ? starts[stroke + 1] : spots.size();
    }
};

/// The line through the rows in their order, broken at NaN and cut to the area. Of the consecutive rows in
/// one column, `grain` wide, it keeps the first, the lowest, the highest and the last, which look like all of
/// them.
Strokes thinnedLine(const std::vector<double>& x, const std::vector<double>& y, const Mapping& mapping,
                    double grain);

}  // namespace weft::ui
