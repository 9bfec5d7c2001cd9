#include "ui/window/undo_commands.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QToolBar>
#include <QUndoStack>

#include "ui/common/icons.hpp"

namespace weft::ui {
namespace {

/// A text field claims the keys for its own history, which would undo the text but not the project.
class UndoKeyFilter final : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) return false;
        const auto* key = static_cast<QKeyEvent*>(event);
        const auto* line = qobject_cast<QLineEdit*>(watched);
        return (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) &&
               (line == nullptr || !line->isModified());
    }
};

}  // namespace

void addUndoCommands(QUndoStack& history, QWidget& window, QMenu& menu, QToolBar& toolBar) {
    const auto add = [&](QAction* action, const char* name, Icon icon, const QList<QKeySequence>& keys) {
        action->setObjectName(name);
        action->setIcon(makeIcon(icon));
        action->setShortcuts(keys);
        menu.addAction(action);
        toolBar.addAction(action);
    };
    add(history.createUndoAction(&menu, "&Undo"), "undo", Icon::Undo, {QKeySequence::Undo});
    add(history.createRedoAction(&menu, "&Redo"), "redo", Icon::Redo,
        {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});

    auto* filter = new UndoKeyFilter(&window);
    QObject::connect(qApp, &QApplication::focusChanged, filter,
                     [filter, &window](QWidget*, QWidget* focused) {
                         if (window.isAncestorOf(focused)) focused->installEventFilter(filter);
                     });
}

}  // namespace weft::ui
