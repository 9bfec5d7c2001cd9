#pragma once

#include <QObject>

class QMenu;
class QToolBar;

namespace weft::ui {

class Session;

/// Saving, the question before work is discarded, and the message when the session refuses something.
class SaveCommands : public QObject {
    Q_OBJECT

public:
    SaveCommands(Session& session, QWidget& window);

    void addTo(QMenu& menu, QToolBar& toolBar);
    /// If the project has changes, asks whether to save them. False means "stay".
    bool mayDiscardChanges();
    void chooseFileForExperiment();
    /// For runs that nobody watches: nothing is asked, and failures go to the log only.
    void silence() { silent_ = true; }
    [[nodiscard]] bool isSilent() const { return silent_; }

signals:
    /// What is still being typed is to be handed over now.
    void aboutToSave();

private:
    /// These two say whether saving has begun.
    bool save();
    bool saveAs();
    void waitForSaving();
    void complain(const QString& message);

    Session& session_;
    QWidget& window_;
    bool silent_ = false;
};

}  // namespace weft::ui
