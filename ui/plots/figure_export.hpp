#pragma once

#include <QImage>
#include <QString>

#include "core/project/project.hpp"
#include "ui/plots/plot_sources.hpp"

namespace weft::ui {

/// The project's runs and datasets, with its `shownRuns` on show.
PlotSources sourcesOf(const Project& project);

/// The project's own plots, and then the usual ones for the runs on show.
std::vector<Plot> allFigures(const Project& project, const PlotSources& sources);

/// Writes the plot for print, on its paper, as .pdf, .svg or .png, atomically. Needs no display. Returns
/// warnings, such as of a trace whose run is gone; throws BadInput or RunFailure.
std::vector<std::string> exportFigure(const QString& file, const Plot& plot, const PlotSources& sources);

/// What a .png of the plot would show. Throws BadInput for a paper beyond the limits.
QImage figureImage(const Plot& plot, const PlotSources& sources);

/// Writes the columns that the plot draws as .csv or .npy. Returns warnings; throws BadInput or RunFailure.
std::vector<std::string> exportFigureData(const QString& file, const Plot& plot, const PlotSources& sources);

}  // namespace weft::ui
