#pragma once

#include "ui/plots/plot_sources.hpp"

// Plots that nobody has to describe. All of this goes by outlines, and reads no file.

namespace weft::ui {

/// One for each group of series, and those that tables bring. Their traces name no source, and their ids are
/// the same for all runs and unlike those of a project.
std::vector<Plot> usualPlots(const std::vector<PlotSource>& runs);

/// Whether a trace names no source.
bool followsShownRuns(const Plot& plot);

/// Replaces each trace that names no source by one for each of the runs that has its columns.
Plot withRunsNamed(Plot plot, const std::vector<PlotSource>& runs);

/// The dataset over the series that it seems to measure, by their names and units; or else by itself.
Plot plotOfDataset(const PlotSource& dataset, const std::vector<PlotSource>& runs);

/// The table's first column, and the next one that has numbers.
Trace firstTrace(const std::string& source, const Table& outline);

}  // namespace weft::ui
