#pragma once

#include <QAction>
#include <QMenu>
#include <optional>

#include "ui/common/icons.hpp"

namespace weft::ui {

struct ActionLook {
    const char* name;  ///< the object name
    QString text;
    QKeySequence shortcut;
    std::optional<Icon> icon;
    QString help;  ///< for the status bar
};

template <class Slot>
QAction* addCommand(QMenu& menu, const ActionLook& look, Slot slot) {
    QAction* action = menu.addAction(look.text);
    action->setObjectName(look.name);
    action->setShortcut(look.shortcut);
    action->setStatusTip(look.help);
    if (look.icon) action->setIcon(makeIcon(*look.icon));
    if (!look.shortcut.isEmpty()) {
        action->setToolTip(action->iconText() + " (" + look.shortcut.toString(QKeySequence::NativeText) +
                           ')');
    }
    QObject::connect(action, &QAction::triggered, action, std::move(slot));
    return action;
}

/// `slot` takes the new state.
template <class Slot>
QAction* addSwitch(QMenu& menu, const ActionLook& look, bool on, Slot slot) {
    QAction* action = addCommand(menu, look, std::move(slot));
    action->setCheckable(true);
    action->setChecked(on);
    action->setIconVisibleInMenu(false);
    return action;
}

}  // namespace weft::ui
