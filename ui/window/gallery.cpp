#include "ui/window/gallery.hpp"

#include <QLabel>
#include <QToolBar>

#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"
#include "ui/session/session.hpp"
#include "ui/window/actions.hpp"
#include "ui/window/file_commands.hpp"

namespace weft::ui {
namespace {

QAction* addExample(Session& session, FileCommands& files, QMenu& menu, const KindDescription& kind,
                    const Example& example) {
    const auto open = [&] {
        if (files.mayDiscardChanges()) session.openExample(kind, example);
    };
    QAction* action =
        addSwitch(menu, {"example", titleOf(example.name), {}, {}, toQt(example.help)}, false, open);
    action->setToolTip(plainTooltip(toQt(example.help)));
    const auto mark = [&session, &example, action] { action->setChecked(session.example() == &example); };
    QObject::connect(action, &QAction::triggered, action, mark);
    QObject::connect(&session.document(), &Document::replaced, action, mark);
    mark();
    return action;
}

}  // namespace

void addGallery(Session& session, FileCommands& files, QMenu& menu, QToolBar& toolBar) {
    auto* label = new QLabel("Examples:");
    label->setContentsMargins(6, 0, 6, 0);
    theme::setTextColour(*label, &theme::Colours::dimText);
    toolBar.addSeparator();
    toolBar.addWidget(label);
    const std::vector<KindDescription>& kinds = session.runner().kinds();
    for (const KindDescription& kind : kinds) {
        if (kinds.size() > 1) menu.addSection(titleOf(kind.name));
        for (const Example& example : kind.examples)
            toolBar.addAction(addExample(session, files, menu, kind, example));
    }
}

}  // namespace weft::ui
