#pragma once

#include "ui/plots/figure/table_reader.hpp"
#include "ui/plots/plot_sources.hpp"

namespace weft::ui {

/// Gives the figure a curve, as yet without places, for each trace and run that can be drawn, and a note for
/// each that cannot. Measurements come last.
void findCurves(Figure& figure, const Plot& plot, const PlotSources& sources, TableReader& reader);

/// Adds it unless it is there.
void addNote(Figure& figure, std::string note);

std::string inQuotes(const std::string& name);

/// The runs on show as the project lists them, so that their colours do not depend on how they were picked.
/// One that is not kept comes last, where it will be once it is.
std::vector<const PlotSource*> shownInOrder(const PlotSources& sources);

}  // namespace weft::ui
