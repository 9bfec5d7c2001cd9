#pragma once

#include <QObject>
#include <functional>
#include <optional>

#include "core/experiment/diagnostic.hpp"
#include "ui/plots/plot_sources.hpp"

class QMainWindow;
class QMenu;

namespace weft::ui {

class ProjectModel;

/// All of a window's plots: the Plots dock, which has the usual ones for the runs on show, and a dock for
/// each plot of the project. It fills `menu`, and knows no session.
class PlotBoard : public QObject {
    Q_OBJECT

public:
    /// `keepShownRun` puts the first run on show into the project, if it is not there, and returns its id;
    /// that is empty if it cannot be kept yet.
    PlotBoard(QMainWindow& window, ProjectModel& model, QMenu& menu,
              std::function<std::string()> keepShownRun);

    /// The first may still be growing.
    void setShown(std::vector<PlotSource> runs);
    /// Draws the rows that are new, and the cursor at the time that the view shows, in seconds.
    void refresh(std::optional<double> cursorTime);
    /// Adds a plot of the dataset, over the runs on show if it seems to measure one of their series.
    void plotDataset(const std::string& id);

signals:
    void timePicked(double time);
    void logged(const weft::Diagnostic& diagnostic);
    /// What the user asked for could not be done, and the window should say so.
    void refused(const QString& reason);
};

}  // namespace weft::ui
