#pragma once

#include <QObject>
#include <functional>

class QMenu;
class QToolBar;

namespace weft::ui {

class Session;

/// Open, save and export, with their dialogs and messages.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Session& session, QWidget& window, QMenu& menu, QToolBar& toolBar);

    /// Asks first if that would discard changes to a file.
    void open(const QString& file);
    /// If the experiment has a file and differs from it, asks whether to save. False means "stay".
    bool mayDiscardChanges();
    /// For runs that nobody watches: failures go to the log only.
    void silence() { silent_ = true; }

signals:
    void aboutToSave();

private:
    void chooseFileToOpen();
    void chooseFileToSave();
    void chooseFileToExport();
    bool save(const QString& file);
    /// Logs `done` if `write` returns, and shows the cause if it throws.
    bool attempt(const QString& done, const QString& failed, const std::function<void()>& write);
    void showError(const QString& message);

    Session& session_;
    QWidget& window_;
    bool silent_ = false;
};

}  // namespace weft::ui
