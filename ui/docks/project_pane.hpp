#pragma once

#include <QWidget>
#include <string>

class QMenu;

namespace weft::ui {

class ProjectTree;
class Session;

/// The project's tree, with the commands for what is picked in it.
class ProjectPane : public QWidget {
    Q_OBJECT

public:
    /// Adds its commands to `menu`.
    ProjectPane(Session& session, QMenu& menu);

    /// Hands over a name that is still being typed.
    void commitTyping();

    [[nodiscard]] QSize sizeHint() const override { return {320, 300}; }

signals:
    void runsPicked();
    void plotWanted(const std::string& dataset);

private:
    void addRunCommands(QMenu& menu);
    void addItemCommands(QMenu& menu);
    void enableCommands();
    void duplicateExperiment();
    void removePicked();

    Session& session_;
    ProjectTree* tree_;
    QAction* rerun_ = nullptr;
    QAction* restore_ = nullptr;
    QAction* recompute_ = nullptr;
    QAction* keepAnimation_ = nullptr;
    QAction* plot_ = nullptr;
    QAction* duplicate_ = nullptr;
    QAction* rename_ = nullptr;
    QAction* remove_ = nullptr;
};

}  // namespace weft::ui
