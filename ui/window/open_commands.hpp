#pragma once

#include <QObject>

#include "ui/window/recent_files.hpp"

class QMenu;
class QToolBar;

namespace weft::ui {

class SaveCommands;
class Session;

/// New, open and import, with their dialogs and the recent files.
class OpenCommands : public QObject {
public:
    OpenCommands(Session& session, QWidget& window, SaveCommands& saving, RecentFiles recent);

    void addTo(QMenu& menu, QToolBar& toolBar);
    /// These two ask first if that would discard changes.
    void open(const QString& file) { openAll({file}); }
    void openAll(QStringList files);
    void chooseFileToOpen();

    [[nodiscard]] const RecentFiles& recent() const { return recent_; }

private:
    void fillRecent(QMenu& menu);
    void chooseFiles(const QString& title, const QStringList& filters,
                     void (OpenCommands::*take)(const QString&));
    void importTable(const QString& file);
    void askForDecimalMark(const QString& file, const QString& reason);

    Session& session_;
    QWidget& window_;
    SaveCommands& saving_;
    RecentFiles recent_;
    QString listed_;  ///< the file that was last put among the recent ones
};

}  // namespace weft::ui
