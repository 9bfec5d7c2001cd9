#pragma once

#include <QPlainTextEdit>

namespace weft::ui {

class ProjectModel;

/// The project's notes. Typing is undone with the project's other edits.
class NotesPane : public QPlainTextEdit {
public:
    explicit NotesPane(ProjectModel& model);

private:
    void showNotes();

    ProjectModel& model_;
};

}  // namespace weft::ui
