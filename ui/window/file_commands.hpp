#pragma once

#include <QObject>

#include "ui/window/recent_files.hpp"

class QMenu;
class QToolBar;

namespace weft::ui {

class Session;

/// New, open, import and save, with their dialogs and questions.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Session& session, QWidget& window, RecentFiles recent, QMenu& menu, QToolBar& toolBar);

    /// Asks first if that would discard changes.
    void open(const QString& file) { openAll({file}); }
    void openAll(QStringList files);
    void chooseFileToOpen();
    void chooseFileForExperiment();
    /// If the project has changes, asks whether to save them. False means "stay".
    bool mayDiscardChanges();
    /// For runs that nobody watches: nothing is asked, and failures go to the log only.
    void silence() { silent_ = true; }

    [[nodiscard]] const RecentFiles& recent() const { return recent_; }

signals:
    /// What is still being typed is to be handed over now.
    void aboutToSave();

private:
    void addOpenCommands(QMenu& menu, QToolBar& toolBar);
    void fillRecent(QMenu& menu);
    void chooseFiles(const QString& title, const QStringList& filters,
                     void (FileCommands::*take)(const QString&));
    void importTable(const QString& file);
    void askForDecimalMark(const QString& file, const QString& reason);
    /// These two say whether saving has begun.
    bool save();
    bool saveAs();
    void waitForSaving();
    void complain(const QString& message);

    Session& session_;
    QWidget& window_;
    RecentFiles recent_;
    QString listed_;  ///< the file that was last put among the recent ones
    bool silent_ = false;
};

}  // namespace weft::ui
