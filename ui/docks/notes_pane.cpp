#include "ui/docks/notes_pane.hpp"

#include "ui/common/text.hpp"
#include "ui/session/project_model.hpp"

namespace weft::ui {

NotesPane::NotesPane(ProjectModel& model) : model_(model) {
    setObjectName("projectNotes");
    setAccessibleName("Notes");
    setPlaceholderText("Notes are saved with the project.");
    setFrameShape(QFrame::NoFrame);
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    connect(this, &QPlainTextEdit::textChanged, this,
            [this] { model_.setNotes(toPlainText().toStdString()); });
    connect(&model, &ProjectModel::replaced, this, &NotesPane::showNotes);
    connect(&model, &ProjectModel::changed, this, [this](ProjectModel::Part part) {
        if (part == ProjectModel::Part::Notes) showNotes();
    });
}

void NotesPane::showNotes() {
    const QString notes = toQt(model_.project().notes);
    const QString before = toPlainText();
    if (notes == before) return;
    const QSignalBlocker quiet(this);
    setPlainText(notes);
    QTextCursor atChange = textCursor();
    const qsizetype same =
        std::mismatch(notes.begin(), notes.end(), before.begin(), before.end()).first - notes.begin();
    atChange.setPosition(static_cast<int>(std::min<qsizetype>(same, document()->characterCount() - 1)));
    setTextCursor(atChange);
}

}  // namespace weft::ui
