#pragma once

#include <QMainWindow>

#include "ui/window/refresher.hpp"

namespace weft::ui {

class FileCommands;
class PlotPane;
class Session;
class StatusReadout;
class TransportBar;
class ViewPane;
class Viewport;

/// Lays out the panes, docks and menus around a session, which must outlive it.
class MainWindow : public QMainWindow {
public:
    /// The layout is kept in `settingsFile`, or nowhere if that is empty.
    MainWindow(Session& session, QString settingsFile);

    /// Null where the display has no OpenGL 3.3.
    [[nodiscard]] Viewport* viewport() const;
    [[nodiscard]] FileCommands& files() const { return *files_; }
    /// Brings all that is redrawn at a throttled rate up to date.
    void catchUp() { refresher_.catchUp(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void addParameters();
    void addDevices();
    void addLog();
    void addPlots();
    void addCentre(QMenu& runMenu, QMenu& viewMenu, QToolBar& toolBar);
    void addLayoutActions(QMenu& menu);
    void fillHelp(QMenu& menu);
    void restoreLayout();
    void connectRefresher();
    void showTitle();

    Session& session_;
    QString settingsFile_;
    QByteArray defaultLayout_;
    Refresher refresher_;
    FileCommands* files_ = nullptr;
    ViewPane* view_ = nullptr;
    TransportBar* transport_ = nullptr;
    PlotPane* plots_ = nullptr;
    StatusReadout* readout_ = nullptr;
};

}  // namespace weft::ui
