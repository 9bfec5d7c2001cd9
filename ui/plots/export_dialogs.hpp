#pragma once

#include <functional>

#include "ui/plots/plot_sources.hpp"

class QWidget;

namespace weft::ui {

class PlotBoard;

// Each asks where to write, returns at once, and reports through the board's signals.

/// The dialog has fields for the size, which `paperChosen` is told.
void askToExportPlot(PlotBoard& board, QWidget& window, const Plot& plot, const PlotSources& sources,
                     const std::function<void(const Paper&)>& paperChosen);
void askToExportPlots(PlotBoard& board, QWidget& window, const std::vector<Plot>& plots,
                      const PlotSources& sources);
void askToExportData(PlotBoard& board, QWidget& window, const Plot& plot, const PlotSources& sources);

void copyImage(PlotBoard& board, const Plot& plot, const PlotSources& sources);

}  // namespace weft::ui
