#pragma once

#include "ui/plots/figure/figure.hpp"

namespace weft::ui {

inline constexpr std::uint32_t kMostBins = 2048;  ///< along an axis

/// Bins that all the columns share. Unless a number is `wanted`, values on a regular grid get a bar each if
/// they are few or `tallied` already, and others get round bins about as wide as Freedman and Diaconis
/// advise.
Bins histogramBins(const std::vector<const Places*>& columns, std::uint32_t wanted, bool tallied);

/// The rows in each bin, or the sum of their `weights` if that is not null.
std::vector<double> tally(const Bins& bins, const Places& column, const Places* weights);

/// The mean of `values` in each cell, or the number of rows if that is null; NaN in a cell without rows.
/// Unless a number of bins is `wanted`, rows on a lattice get a cell each.
HeatCells fieldOf(const Places& x, const Places& y, const Places* values, std::uint32_t wanted);

}  // namespace weft::ui
