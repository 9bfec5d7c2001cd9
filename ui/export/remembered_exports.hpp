#pragma once

#include <QDialog>

class QTreeWidget;

namespace weft::ui {

class ProjectModel;

/// Lists the exports that a project makes again, and forgets those that the user picks.
class RememberedExports : public QDialog {
public:
    /// Deletes itself when it closes.
    RememberedExports(ProjectModel& model, QWidget& window);

private:
    void fill();
    void forgetSelected();

    ProjectModel& model_;
    QTreeWidget* list_;
};

}  // namespace weft::ui
