#pragma once

class QMenu;
class QWidget;

namespace weft::ui {

void fillHelpMenu(QMenu& menu, QWidget& window);

}  // namespace weft::ui
