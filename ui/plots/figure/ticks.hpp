#pragma once

#include "ui/plots/figure/figure.hpp"

namespace weft::ui {

struct Ticks {
    std::vector<double> major;        ///< places
    std::vector<std::string> labels;  ///< [major]
    std::vector<double> minor;
    std::string title;  ///< of the axis, with its unit and what the labels have in common: "Energy (10⁻³ J)"
};

/// The least of 1, 2 and 5 times a power of ten that is no less than `least`.
double roundStep(double least);

/// About `most` ticks, or fewer, for the part of the axis that is shown.
Ticks ticksFor(const Axis& axis, Span shown, int most);

/// As it is printed: "−0.25", "1.5×10⁻⁷". Whole numbers are exact.
std::string numberText(double value, int digits = 6);

}  // namespace weft::ui
