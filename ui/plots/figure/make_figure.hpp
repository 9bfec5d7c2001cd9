#pragma once

#include "ui/plots/figure/table_reader.hpp"
#include "ui/plots/plot_sources.hpp"

namespace weft::ui {

/// Draws what it can, and notes the rest. The figure does not depend on the plot's name, ranges, legend or
/// paper. It outdates the last one that was made with this reader.
Figure makeFigure(const Plot& plot, const PlotSources& sources, TableReader& reader);

}  // namespace weft::ui
