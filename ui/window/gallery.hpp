#pragma once

class QMenu;
class QToolBar;

namespace weft::ui {

class Session;

/// Offers the worker's examples in a menu, and those of the document's kind as a row of buttons. It marks the
/// one that is open.
void addGallery(Session& session, QMenu& menu, QToolBar& toolBar);

}  // namespace weft::ui
