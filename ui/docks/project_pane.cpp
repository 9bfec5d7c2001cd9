#include "ui/docks/project_pane.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QToolButton>

#include "ui/docks/project_tree.hpp"
#include "ui/session/session.hpp"
#include "ui/session/unused_name.hpp"
#include "ui/window/actions.hpp"

namespace weft::ui {
namespace {

using Row = ProjectTree::Row;

bool has(const std::vector<std::string>& ids, const std::string& id) {
    return std::ranges::find(ids, id) != ids.end();
}

}  // namespace

ProjectPane::ProjectPane(Session& session, QMenu& menu) : session_(session), tree_(new ProjectTree(session)) {
    addRunCommands(menu);
    menu.addSeparator();
    addItemCommands(menu);
    tree_->addActions(menu.actions());
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(4, 2, 4, 2);
    buttons->setSpacing(2);
    for (QAction* action : {rerun_, restore_, keepAnimation_, remove_}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        if (action == keepAnimation_) buttons->addStretch();
        buttons->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(tree_, 1);
    layout->addLayout(buttons);

    connect(tree_, &QTreeWidget::itemSelectionChanged, this, &ProjectPane::enableCommands);
    connect(tree_, &QTreeWidget::itemClicked, this, [this] {
        if (!tree_->picked(Row::Run).empty()) emit runsPicked();
    });
    connect(&session, &Session::shownChanged, this, &ProjectPane::enableCommands);
    connect(&session.document(), &Document::replaced, this, &ProjectPane::enableCommands);
    enableCommands();
}

void ProjectPane::commitTyping() {
    if (tree_->isAncestorOf(QApplication::focusWidget())) tree_->setFocus();
}

void ProjectPane::addRunCommands(QMenu& menu) {
    const auto shown = [this] { return session_.model().project().shownRuns; };
    rerun_ = addCommand(menu, {"rerun", "&Rerun", {}, {}, "Run the picked runs again, each as a new run"},
                        [this, shown] { session_.rerun(shown()); });
    restore_ = addCommand(
        menu,
        {"restoreParameters", "Restore &Parameters", {}, {}, "Put this run's parameters back into the form"},
        [this, shown] { session_.restoreParameters(shown().front()); });
    recompute_ = addCommand(
        menu,
        {"recomputeFrames", "Recompute &Frames", {}, {}, "Make the frames that have left the cache again"},
        [this, shown] { session_.recomputeFrames(shown().front()); });
    keepAnimation_ = addSwitch(
        menu,
        {"keepAnimation", "&Keep Animation", {}, Icon::Keep, "Save all of this run's frames in the project"},
        false, [this, shown](bool whole) { session_.keeper().keepAnimation(shown().front(), whole); });
}

void ProjectPane::addItemCommands(QMenu& menu) {
    plot_ = addCommand(menu, {"plotData", "Plot D&ata"}, [this] {
        for (const std::string& id : tree_->picked(Row::Dataset)) emit plotWanted(id);
    });
    duplicate_ = addCommand(menu, {"duplicateExperiment", "D&uplicate Experiment", Qt::CTRL | Qt::Key_D},
                            [this] { duplicateExperiment(); });
    rename_ = addCommand(menu, {"rename", "Re&name", Qt::Key_F2}, [this] { tree_->renamePicked(); });
    remove_ = addCommand(menu, {"delete", "&Delete", QKeySequence::Delete, Icon::Clear},
                         [this] { removePicked(); });
    remove_->setShortcutContext(Qt::WidgetShortcut);
}

void ProjectPane::enableCommands() {
    const Run* run = session_.shownRun();
    const std::uint64_t atHand = run != nullptr ? session_.keeper().resultsOf(*run)->framesAtHand() : 0;
    rerun_->setEnabled(!session_.model().project().shownRuns.empty());
    restore_->setEnabled(run != nullptr);
    recompute_->setEnabled(run != nullptr && session_.keeper().canRecompute(*run));
    keepAnimation_->setEnabled(atHand > 1);
    keepAnimation_->setChecked(run != nullptr && run->results->framesAtHand() > 1);

    const std::size_t datasets = tree_->picked(Row::Dataset).size();
    const std::size_t items =
        datasets + tree_->picked(Row::Run).size() + tree_->picked(Row::Experiment).size();
    plot_->setEnabled(datasets > 0);
    duplicate_->setEnabled(!session_.document().isEmpty());
    rename_->setEnabled(items == 1);
    remove_->setEnabled(items > 0);
}

void ProjectPane::duplicateExperiment() {
    ProjectModel& model = session_.model();
    ProjectExperiment copy = session_.document().entry();
    copy.id = model.newId("experiment");
    copy.name = unusedName(model.project().experiments, copy.name + " copy");
    model.put("Duplicate Experiment", std::move(copy));
    session_.showLatest();
}

/// An experiment takes its runs with it, and a run its remembered exports.
void ProjectPane::removePicked() {
    ProjectModel& model = session_.model();
    const std::vector<std::string> experiments = tree_->picked(Row::Experiment);
    const std::vector<std::string> datasets = tree_->picked(Row::Dataset);
    std::vector<std::string> runs = tree_->picked(Row::Run);
    if (has(experiments, session_.keeper().source().id)) {
        session_.keeper().rescue();
        session_.runner().forgetJob();
    }
    const Project before = model.project();
    for (const Run& run : before.runs) {
        if (has(experiments, run.experiment)) runs.push_back(run.id);
    }
    if (!runs.empty()) session_.show({});  // or each removal would bring the next run into the view
    model.together("Delete", [&] {
        for (const ExportOrder& order : before.exports) {
            if (has(runs, order.run)) model.remove<ExportOrder>({}, order.id);
        }
        for (const std::string& id : runs) model.remove<Run>({}, id);
        for (const std::string& id : experiments) model.remove<ProjectExperiment>({}, id);
        for (const std::string& id : datasets) model.remove<Dataset>({}, id);
    });
}

}  // namespace weft::ui
