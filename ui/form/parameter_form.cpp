#include "ui/form/parameter_form.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

#include "core/experiment/parameter_path.hpp"
#include "core/experiment/parameter_text.hpp"
#include "ui/common/dialogs.hpp"
#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"
#include "ui/form/field.hpp"
#include "ui/form/section.hpp"
#include "ui/form/value_text.hpp"
#include "ui/session/document.hpp"

namespace weft::ui {
namespace {

constexpr std::size_t kEntriesShownUnfolded = 2;  // a longer list starts with its entries folded
constexpr int kLongestSummary = 28;               // characters
constexpr int kDeepestUnfolded = 3;

bool hasSection(const Parameter& parameter) {
    return parameter.type == ParameterType::Group || parameter.type == ParameterType::List;
}

/// Lists the choices and the list lengths in `object`, which decide what rows there are.
std::string structureOf(const std::vector<Parameter>& members, const Json& object) {
    std::string structure;
    for (const Parameter& member : members) {
        if (!object.contains(member.name)) continue;
        const Json& value = object[member.name];
        if (member.presence == Presence::Alternative || hasSection(member)) structure += member.name;
        if (member.type == ParameterType::Group) structure += '(' + structureOf(member.members, value) + ')';
        if (member.type != ParameterType::List) continue;
        for (const Json& entry : value) structure += '[' + structureOf(member.members, entry) + ']';
    }
    return structure;
}

const Parameter* chosenAlternative(const std::vector<Parameter>& members, const Json& object) {
    for (const Parameter& member : members) {
        if (member.presence == Presence::Alternative && object.contains(member.name)) return &member;
    }
    return nullptr;
}

QString singular(const Parameter& list) {
    const QString title = titleOf(list.name);
    return title.endsWith('s') ? title.chopped(1) : title;
}

}  // namespace

ParameterForm::Place ParameterForm::Place::child(const std::string& name, bool isLive) const {
    return {childPath(path, name), depth + 1, live || isLive};
}

ParameterForm::ParameterForm(Document& document)
    : document_(document), notice_(new QLabel), scroller_(new QScrollArea) {
    notice_->setObjectName("notice");
    notice_->setTextFormat(Qt::PlainText);
    notice_->setWordWrap(true);
    notice_->setMargin(8);
    notice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    notice_->hide();
    theme::setTextColour(*notice_, &theme::Colours::warning);
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(scroller_, 1);
    layout->addWidget(notice_);
    connect(&document, &Document::edited, this, &ParameterForm::refresh);
    connect(&document, &Document::replaced, this, [this] {
        unfolded_.clear();
        rebuild();
        refresh();
    });
}

void ParameterForm::showRunProblem(const QString& message) {
    for (std::size_t i = 0; i < sections_.size(); ++i) {  // unfolding adds to them
        const auto [path, section] = sections_[i];
        if (!path.isEmpty() && message.contains(path + '.')) section->heading()->setChecked(true);
    }
    for (const Row& row : rows_) {
        const QString path = row.field->objectName();
        const bool named = path.contains('.') ? message.contains(path) : message.startsWith(path + ' ');
        row.field->showProblem(named ? message : QString());
    }
}

void ParameterForm::commitTyping() {
    QWidget* focused = QApplication::focusWidget();
    if (!isAncestorOf(focused)) return;
    focused->clearFocus();
    focused->setFocus();
}

void ParameterForm::refresh() {
    if (structureOf(document_.kind().parameters, document_.shown()) != structure_) rebuild();
    for (const Row& row : rows_) row.field->showValue(row.read());
    for (const auto& [section, title] : titles_) section->heading()->setText(title());
    notice_->setText("Changes are on hold: " + document_.problem());
    notice_->setVisible(!document_.problem().isEmpty());
}

void ParameterForm::rebuild() {
    const int scrolled = scroller_->verticalScrollBar()->value();
    // The old rows may be in the middle of a signal, and must not edit anything as they lose the focus.
    for (const Row& row : std::exchange(rows_, {})) row.field->retire();
    sections_.clear();
    titles_.clear();
    if (isAncestorOf(QApplication::focusWidget())) scroller_->setFocus();
    if (QWidget* old = scroller_->takeWidget()) old->deleteLater();

    const KindDescription& kind = document_.kind();
    structure_ = structureOf(kind.parameters, document_.shown());
    auto* content = new QWidget;
    auto* rows = new QVBoxLayout(content);
    rows->setContentsMargins(6, 6, 6, 6);
    rows->setSpacing(4);
    content->setEnabled(!document_.isEmpty());
    Section* general = addSection(*rows, "General", {}, true, [this, &kind](QVBoxLayout& body) {
        bool chosen = false;
        for (const Parameter& parameter : kind.parameters) {
            if (parameter.presence == Presence::Alternative) {
                if (!std::exchange(chosen, true)) addAlternatives(body, kind.parameters, {});
            } else if (!hasSection(parameter)) {
                addParameter(body, parameter, {});
            }
        }
    });
    general->heading()->setToolTip(plainTooltip(toQt(kind.help)));
    for (const Parameter& parameter : kind.parameters) {
        if (hasSection(parameter) && parameter.presence != Presence::Alternative)
            addParameter(*rows, parameter, {});
    }
    rows->addStretch();
    scroller_->setWidget(content);
    scroller_->verticalScrollBar()->setValue(scrolled);
}

void ParameterForm::addMembers(QVBoxLayout& rows, const std::vector<Parameter>& members, const Place& place) {
    addAlternatives(rows, members, place);
    for (const Parameter& member : members) {
        if (member.presence != Presence::Alternative) addParameter(rows, member, place);
    }
}

void ParameterForm::addParameter(QVBoxLayout& rows, const Parameter& parameter, const Place& parent) {
    const Place place = parent.child(parameter.name, parameter.live);
    if (parameter.type == ParameterType::Group) return addGroup(rows, parameter, place);
    if (parameter.type == ParameterType::List) return addList(rows, parameter, place);
    Parameter declared = parameter;
    declared.live = place.live;
    addRow(
        rows, declared, place.path, [this, path = place.path] { return shownAt(path); },
        [this, path = place.path](Json value) { document_.edit(path, std::move(value)); });
}

void ParameterForm::addAlternatives(QVBoxLayout& rows, const std::vector<Parameter>& members,
                                    const Place& place) {
    Parameter selector{
        .name = place.depth == 0 ? "given" : "type", .type = ParameterType::Choice, .live = place.live};
    for (const Parameter& member : members) {
        if (member.presence != Presence::Alternative) continue;
        selector.choices.push_back(member.name);
        selector.help += (selector.help.empty() ? "" : "\n") + member.name + ": " + member.help;
    }
    if (selector.choices.empty()) return;

    const Parameter* chosen = chosenAlternative(members, shownAt(place.path));
    addRow(
        rows, selector, childPath(place.path, selector.name),
        [chosen] { return chosen != nullptr ? Json(chosen->name) : Json(); },
        [this, &members, chosen, path = place.path](const Json& name) {
            const Parameter* wanted = findNamed(members, name.get<std::string>());
            if (wanted != chosen) document_.edit(childPath(path, wanted->name), firstValue(*wanted));
        });
    if (chosen != nullptr && chosen->type == ParameterType::Group) {
        addMembers(rows, chosen->members, place.child(chosen->name, chosen->live));
    } else if (chosen != nullptr) {
        addParameter(rows, *chosen, place);
    }
}

void ParameterForm::addPresets(QVBoxLayout& rows, const Parameter& group, const Place& place) {
    if (group.presets.empty()) return;
    const Parameter selector{.name = "preset",
                             .type = ParameterType::Choice,
                             .help = "Sets all the values below, which can then be changed one by one.",
                             .live = place.live,
                             .choices = namesOf(group.presets),
                             .presets = group.presets};
    const std::string path = childPath(place.path, selector.name);
    addRow(
        rows, selector, path, [this, path] { return shownAt(path); },
        [this, groupPath = place.path](Json name) { document_.edit(groupPath, std::move(name)); });
}

void ParameterForm::addGroup(QVBoxLayout& rows, const Parameter& group, const Place& place) {
    const bool present = !shownAt(place.path).is_null();
    Section* section = addSection(rows, titleOf(group.name), place, present,
                                  [this, &group, place, present](QVBoxLayout& body) {
                                      if (!present) return;
                                      addPresets(body, group, place);
                                      addMembers(body, group.members, place);
                                  });
    section->heading()->setToolTip(plainTooltip(toQt(group.help)));
    if (group.presence != Presence::Optional) return;
    QToolButton* button = section->addButton(present ? Icon::Remove : Icon::Add,
                                             (present ? "Remove " : "Add ") + titleOf(group.name).toLower());
    button->setObjectName(toQt(place.path) + (present ? ":remove" : ":add"));
    connect(button, &QToolButton::clicked, this, [this, &group, present, path = place.path] {
        unfolded_.erase(path);
        document_.edit(path, present ? Json() : firstValue(group));
    });
}

void ParameterForm::addList(QVBoxLayout& rows, const Parameter& list, const Place& place) {
    const std::size_t count = shownAt(place.path).size();
    const QString title = QString("%1 (%2)").arg(titleOf(list.name)).arg(count);
    Section* section =
        addSection(rows, title, place, count > 0, [this, &list, place, count](QVBoxLayout& body) {
            for (std::size_t index = 0; index < count; ++index) addEntry(body, list, place, index);
        });
    section->heading()->setToolTip(plainTooltip(toQt(list.help)));
    QToolButton* add = section->addButton(Icon::Add, "Add a " + singular(list).toLower());
    add->setObjectName(toQt(place.path) + ":add");
    connect(add, &QToolButton::clicked, this, [this, &list, count, path = place.path] {
        const std::string entry = childPath(path, std::to_string(count));
        unfolded_[path] = unfolded_[entry] = true;
        document_.edit(entry, firstEntry(list));
    });
}

void ParameterForm::addEntry(QVBoxLayout& rows, const Parameter& list, const Place& place,
                             std::size_t index) {
    const Place entry = place.child(std::to_string(index));
    const std::size_t count = valueAt(document_.shown(), place.path)->size();
    const auto title = [this, &list, index, path = entry.path] {
        const QString summary = summaryOf(list, shownAt(path)).left(kLongestSummary).replace('&', "&&");
        return QString("%1 %2").arg(singular(list)).arg(index) + (summary.isEmpty() ? "" : ": " + summary);
    };
    Section* section =
        addSection(rows, title(), entry, count <= kEntriesShownUnfolded,
                   [this, &list, entry](QVBoxLayout& body) { addMembers(body, list.members, entry); });
    titles_.emplace_back(section, title);
    QToolButton* remove = section->addButton(Icon::Remove, "Remove this " + singular(list).toLower());
    remove->setObjectName(toQt(entry.path) + ":remove");
    remove->setEnabled(count > 1 || list.presence != Presence::Required);
    connect(remove, &QToolButton::clicked, this, [this, path = entry.path] { document_.edit(path, Json()); });
}

void ParameterForm::addRow(QVBoxLayout& rows, const Parameter& parameter, const std::string& path,
                           std::function<Json()> read, std::function<void(Json)> commit) {
    const bool liesInCache = document_.entry().inputs != nullptr;
    const QString folder = liesInCache ? lastFolder() : fromPath(document_.experiment().base);
    auto* field = new Field(parameter, path, folder, std::move(commit));
    rows.addWidget(field);
    field->showValue(read());
    rows_.push_back({field, std::move(read)});
}

Section* ParameterForm::addSection(QVBoxLayout& rows, const QString& title, const Place& place,
                                   bool unfoldedAtFirst, std::function<void(QVBoxLayout&)> fill) {
    auto* section =
        new Section(title, place.depth <= 1 ? Section::Look::Band : Section::Look::Nested, std::move(fill));
    rows.addWidget(section);
    sections_.emplace_back(toQt(place.path), section);
    const auto chosen = unfolded_.find(place.path);
    QToolButton* heading = section->heading();
    heading->setObjectName(toQt(place.path) + ":fold");
    heading->setChecked(chosen != unfolded_.end() ? chosen->second
                                                  : unfoldedAtFirst && place.depth <= kDeepestUnfolded);
    connect(heading, &QToolButton::toggled, this,
            [this, path = place.path](bool on) { unfolded_[path] = on; });
    return section;
}

Json ParameterForm::shownAt(const std::string& path) const {
    const Json* value = valueAt(document_.shown(), path);
    return value != nullptr ? *value : Json();
}

}  // namespace weft::ui
