#include "ui/docks/project_tree.hpp"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"
#include "ui/session/session.hpp"

namespace weft::ui {
namespace {

using Row = ProjectTree::Row;

constexpr int kSortRole = Qt::UserRole;
constexpr int kIdRole = Qt::UserRole + 1;
constexpr int kRemarkColumn = 1;

Row sortOf(const QTreeWidgetItem& item) {
    return static_cast<Row>(item.data(0, kSortRole).toInt());
}

std::string idOf(const QTreeWidgetItem& item) {
    return item.data(0, kIdRole).toString().toStdString();
}

class RemarkDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QWidget* createEditor(QWidget*, const QStyleOptionViewItem&, const QModelIndex&) const override {
        return nullptr;
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->palette.setColor(QPalette::Text, theme::colours().dimText);
        option->displayAlignment = Qt::AlignRight | Qt::AlignVCenter;
    }
};

template <class Item>
void rename(ProjectModel& model, const std::vector<Item>& items, const std::string& id,
            const std::string& name) {
    const Item* found = findById(items, id);
    if (found == nullptr || name.empty() || found->name == name) return;
    Item renamed = *found;
    renamed.name = name;
    model.put("Rename", std::move(renamed));
}

}  // namespace

ProjectTree::ProjectTree(Session& session) : session_(session) {
    setObjectName("projectTree");
    setAccessibleName("Experiments, runs and data");
    setColumnCount(2);
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(14);
    setStyleSheet("QTreeView::item { padding: 2px 0; }");
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setExpandsOnDoubleClick(false);
    setItemDelegateForColumn(kRemarkColumn, new RemarkDelegate(this));
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(kRemarkColumn, QHeaderView::ResizeToContents);

    connect(this, &QTreeWidget::itemSelectionChanged, this, &ProjectTree::showPicked);
    // Undo may bring another experiment into the form while this one stays picked.
    connect(this, &QTreeWidget::itemClicked, this, [this] {
        const std::vector<std::string> ids = picked(Row::Experiment);
        if (ids.size() == 1 && ids.front() != session_.model().project().currentExperiment) showPicked();
    });
    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) { takeName(*item); });
    connect(&session, &Session::shownChanged, this, &ProjectTree::refresh);
    connect(&session.runner(), &Runner::stateChanged, this, &ProjectTree::refresh);
    connect(&session.document(), &Document::replaced, this, &ProjectTree::refresh);
    connect(&session.model(), &ProjectModel::changed, this, [this](ProjectModel::Part part) {
        if (part == ProjectModel::Part::Experiments || part == ProjectModel::Part::Datasets) refresh();
    });
}

std::vector<std::string> ProjectTree::picked(Row sort) const {
    std::vector<std::string> ids;
    for (const QTreeWidgetItem* item : selectedItems()) {
        if (sortOf(*item) == sort) ids.insert(item == currentItem() ? ids.begin() : ids.end(), idOf(*item));
    }
    return ids;
}

void ProjectTree::renamePicked() {
    if (currentItem() != nullptr && currentItem()->flags().testFlag(Qt::ItemIsEditable))
        editItem(currentItem());
}

void ProjectTree::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    QTreeWidget::closeEditor(editor, hint);
    // Catches up with what happened during the typing, and puts back a name that was emptied.
    QMetaObject::invokeMethod(this, &ProjectTree::refresh, Qt::QueuedConnection);
}

/// Rows stay where they can, so that the selection is not lost.
void ProjectTree::refresh() {
    if (state() == EditingState) return;  // removing any row would end the typing
    if (busy_) {                          // rows must not go while a click on them is being handled
        QMetaObject::invokeMethod(this, &ProjectTree::refresh, Qt::QueuedConnection);
        return;
    }
    const QScopedValueRollback guard(busy_, true);
    const Project& project = session_.model().project();
    stale_ = std::exchange(rows_, {});
    placed_.clear();
    for (const ProjectExperiment& each : project.experiments) {
        QFont emphasis = font();
        emphasis.setBold(each.id == project.currentExperiment);
        place({Row::Experiment, each.id}, *invisibleRootItem(), toQt(each.name), toQt(each.experiment.kind))
            .setFont(0, emphasis);
    }
    placeRuns();
    if (!project.datasets.empty()) {
        QTreeWidgetItem& heading = place({Row::Heading, "data"}, *invisibleRootItem(), "Data", {});
        for (const Dataset& each : project.datasets)
            place({Row::Dataset, each.id}, heading, toQt(each.name), {});
    }
    for (auto row = stale_.rbegin(); row != stale_.rend(); ++row) delete row->second;  // children first
    stale_.clear();
    markShown();
}

QTreeWidgetItem& ProjectTree::place(const Key& key, QTreeWidgetItem& parent, const QString& name,
                                    const QString& remark) {
    auto known = stale_.extract(key);
    QTreeWidgetItem* item = known ? known.mapped() : new QTreeWidgetItem;
    const int index = placed_[&parent]++;
    if (parent.child(index) != item) {
        const bool expanded = !known || item->isExpanded();
        const bool selected = item->isSelected();
        if (known) (item->parent() != nullptr ? item->parent() : invisibleRootItem())->removeChild(item);
        parent.insertChild(index, item);
        item->setExpanded(expanded);
        item->setSelected(selected);
    }
    item->setData(0, kSortRole, static_cast<int>(key.first));
    item->setData(0, kIdRole, toQt(key.second));
    item->setText(0, name);
    item->setText(kRemarkColumn, remark);
    item->setToolTip(0, plainTooltip(name));
    if (!known && key.first != Row::Heading && key.first != Row::Job) {
        item->setFlags(item->flags() | Qt::ItemIsEditable);
    }
    return *(rows_[key] = item);
}

void ProjectTree::placeRuns() {
    for (const Run& run : session_.model().project().runs) {
        place({Row::Run, run.id}, parentFor(run.experiment), toQt(run.name), remarkOn(run));
    }
    const bool active = session_.runner().isActive();
    if (session_.hasUnkeptJob() && (active || std::ranges::count(session_.shownIds(), "") > 0)) {
        place({Row::Job, ""}, parentFor(session_.keeper().source().id), "Current run",
              active ? "running" : "not kept");
    }
}

QTreeWidgetItem& ProjectTree::parentFor(const std::string& experiment) {
    for (const Key& key : {Key{Row::Experiment, experiment}, Key{Row::Heading, "others"}}) {
        if (const auto row = rows_.find(key); row != rows_.end()) return *row->second;
    }
    return place({Row::Heading, "others"}, *invisibleRootItem(), "Other runs", {});
}

QString ProjectTree::remarkOn(const Run& run) const {
    const RunRecord& record = *run.record;
    QStringList remarks;
    if (record.ending != RunEnding::Done)
        remarks << (record.ending == RunEnding::Failed ? "failed" : "stopped");
    if (record.steered) remarks << "steered";
    const std::uint64_t atHand = session_.keeper().resultsOf(run)->framesAtHand();
    if (atHand < record.frameCount) {
        remarks << (atHand > 1 ? "early frames gone" : "last frame only");
    } else if (run.results->framesAtHand() > 1) {
        remarks << "animation kept";
    }
    return remarks.join(", ");
}

void ProjectTree::markShown() {
    if (std::exchange(marked_, session_.shownIds()) == marked_) return;
    // A run that starts or ends must not take the selection just as the user presses Delete or F2.
    const std::vector<std::string> current{session_.model().project().currentExperiment};
    const bool isInUse = window()->focusWidget() == this && picked(Row::Run).empty();
    if (isInUse && (picked(Row::Experiment) == current || !picked(Row::Dataset).empty())) return;
    clearSelection();
    for (const std::string& id : marked_) {
        const auto row = rows_.find({id.empty() ? Row::Job : Row::Run, id});
        if (row == rows_.end()) continue;
        if (id == marked_.front()) setCurrentItem(row->second, 0, QItemSelectionModel::NoUpdate);
        row->second->setSelected(true);
    }
}

void ProjectTree::showPicked() {
    if (busy_) return;
    const QScopedValueRollback guard(busy_, true);
    std::vector<std::string> ids = picked(Row::Run);
    if (!picked(Row::Job).empty()) ids.insert(ids.begin(), "");
    const std::vector<std::string> experiments = picked(Row::Experiment);
    if (!ids.empty()) {
        const Run* first = findById(session_.model().project().runs, ids.front());
        session_.document().choose(first != nullptr ? first->experiment : session_.keeper().source().id);
        session_.show(std::move(ids));
    } else if (!experiments.empty()) {
        session_.document().choose(experiments.front());
        session_.showLatest();
    }
    marked_ = session_.shownIds();
}

void ProjectTree::takeName(const QTreeWidgetItem& item) {
    if (busy_) return;
    const QScopedValueRollback guard(busy_, true);
    ProjectModel& model = session_.model();
    const std::string name = item.text(0).simplified().toStdString();
    if (sortOf(item) == Row::Experiment) rename(model, model.project().experiments, idOf(item), name);
    if (sortOf(item) == Row::Run) rename(model, model.project().runs, idOf(item), name);
    if (sortOf(item) == Row::Dataset) rename(model, model.project().datasets, idOf(item), name);
}

}  // namespace weft::ui
