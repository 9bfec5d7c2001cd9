#pragma once

class QMenu;
class QToolBar;
class QUndoStack;
class QWidget;

namespace weft::ui {

/// Adds Undo and Redo. Their keys work from the window's text fields too, unless text is being typed there.
void addUndoCommands(QUndoStack& history, QWidget& window, QMenu& menu, QToolBar& toolBar);

}  // namespace weft::ui
