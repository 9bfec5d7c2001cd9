#include "ui/window/theme_switch.hpp"

#include <QSettings>

#include "ui/common/theme.hpp"
#include "ui/window/actions.hpp"

namespace weft::ui {

void addThemeSwitch(QMenu& menu, const QString& settingsFile) {
    using theme::Mode;
    static constexpr const char* kKey = "window/theme";
    const bool remembers = !settingsFile.isEmpty();
    if (remembers && QSettings(settingsFile, QSettings::IniFormat).value(kKey) == "light")
        theme::apply(Mode::Light);
    QAction* action =
        addSwitch(menu, {"lightTheme", "L&ight Theme", Qt::CTRL | Qt::Key_T}, false, [=](bool on) {
            theme::apply(on ? Mode::Light : Mode::Dark);
            if (remembers)
                QSettings(settingsFile, QSettings::IniFormat).setValue(kKey, on ? "light" : "dark");
        });
    theme::onChange(*action, [action] { action->setChecked(theme::mode() == Mode::Light); });
}

}  // namespace weft::ui
