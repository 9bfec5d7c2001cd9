#pragma once

class QMenu;
class QString;

namespace weft::ui {

/// Adds "Light Theme" and applies the choice kept in `settingsFile`. If that is empty, none is kept.
void addThemeSwitch(QMenu& menu, const QString& settingsFile);

}  // namespace weft::ui
