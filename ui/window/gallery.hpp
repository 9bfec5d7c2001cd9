#pragma once

class QMenu;
class QToolBar;

namespace weft::ui {

class FileCommands;
class Session;

/// Offers the worker's examples in a menu and as a row of buttons, and marks the one that is open.
void addGallery(Session& session, FileCommands& files, QMenu& menu, QToolBar& toolBar);

}  // namespace weft::ui
