#pragma once

#include <QObject>

class QMenu;

namespace weft::ui {

class SaveCommands;
class RecoverySlot;
class Session;

/// Offers the autosaves that a program left behind when it died: at the start, and from a menu.
class RecoveryOffer : public QObject {
public:
    RecoveryOffer(Session& session, SaveCommands& saving, QWidget& window, QMenu& menu);

private:
    /// Says whether there was any.
    bool offerAll();
    /// Says whether it is now the open project.
    bool offer(RecoverySlot& slot);

    Session& session_;
    SaveCommands& saving_;
    QWidget& window_;
};

}  // namespace weft::ui
