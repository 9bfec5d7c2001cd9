#include "ui/window/gallery.hpp"

#include <QLabel>
#include <QToolBar>

#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"
#include "ui/session/session.hpp"
#include "ui/window/actions.hpp"

namespace weft::ui {
namespace {

void addExample(Session& session, QMenu& menu, QToolBar& toolBar, const KindDescription& kind,
                const Example& example) {
    QAction* action = addSwitch(menu, {"example", titleOf(example.name), {}, {}, toQt(example.help)}, false,
                                [&] { session.opener().openExample(kind, example); });
    action->setToolTip(plainTooltip(toQt(example.help)));
    const auto mark = [&session, &toolBar, &kind, &example, action] {
        action->setChecked(session.opener().example() == &example);
        const Document& document = session.document();
        const KindDescription& offered =
            document.isEmpty() ? session.runner().kinds().front() : document.kind();
        if (offered.name != kind.name) {
            toolBar.removeAction(action);
        } else if (!toolBar.actions().contains(action)) {
            toolBar.addAction(action);
        }
    };
    QObject::connect(action, &QAction::triggered, action, mark);
    QObject::connect(&session.document(), &Document::replaced, action, mark);
    QObject::connect(&session.opener(), &Opener::adopted, action, mark);
    mark();
}

}  // namespace

void addGallery(Session& session, QMenu& menu, QToolBar& toolBar) {
    auto* label = new QLabel("Examples:");
    label->setContentsMargins(6, 0, 6, 0);
    theme::setTextColour(*label, &theme::Colours::dimText);
    toolBar.addSeparator();
    toolBar.addWidget(label);
    for (const KindDescription& kind : session.runner().kinds()) {
        QMenu& kindMenu = *menu.addMenu(titleOf(kind.name));
        for (const Example& example : kind.examples) addExample(session, kindMenu, toolBar, kind, example);
    }
}

}  // namespace weft::ui
