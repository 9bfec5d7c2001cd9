#include "ui/docks/log_pane.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QListView>
#include <QPainter>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>
#include <QTextLayout>
#include <QToolButton>
#include <array>

#include "ui/common/icons.hpp"
#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"
#include "ui/docks/log_model.hpp"

namespace weft::ui {
namespace {

constexpr std::array kLevelIcons{Icon::Info, Icon::Warning, Icon::Error};
constexpr std::array kLevelNames{"notes", "warnings", "errors"};

class LogFilter : public QSortFilterProxyModel {
public:
    explicit LogFilter(LogModel* log) : QSortFilterProxyModel(log), log_(log) {
        setSourceModel(log);
        setFilterCaseSensitivity(Qt::CaseInsensitive);
    }

    void showLevel(std::size_t level, bool shown) {
        shown_[level] = shown;
        invalidateFilter();
    }

    [[nodiscard]] const LogEntry& entry(const QModelIndex& index) const {
        return log_->entry(mapToSource(index).row());
    }

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override {
        return shown_[static_cast<int>(log_->entry(row).diagnostic.level)] &&
               QSortFilterProxyModel::filterAcceptsRow(row, parent);
    }

private:
    LogModel* log_;
    std::array<bool, 3> shown_{true, true, true};
};

/// Draws an entry as a dim heading, the wrapped message and a dim remedy.
class EntryDelegate : public QStyledItemDelegate {
public:
    EntryDelegate(const LogFilter& filter, QListView* list)
        : QStyledItemDelegate(list), filter_(filter), list_(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& index) const override {
        return {list_->viewport()->width(), layOut(filter_.entry(index), {}, nullptr) + 2 * kPadding};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const LogEntry& entry = filter_.entry(index);
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme::colours().selection);
        makeIcon(kLevelIcons[static_cast<int>(entry.diagnostic.level)])
            .paint(painter, QRect(option.rect.topLeft() + QPoint(kPadding + 1, kPadding), QSize(14, 14)));
        layOut(entry, option.rect.topLeft() + QPoint(kIndent, kPadding), painter);
    }

private:
    static constexpr int kPadding = 5;
    static constexpr int kIndent = 26;

    /// Returns the height, and draws if there is a painter.
    int layOut(const LogEntry& entry, QPoint corner, QPainter* painter) const {
        QString heading = entry.time.toString("HH:mm:ss") + "  " + toQt(entry.diagnostic.source);
        if (entry.count > 1) heading += QString("  ×%1").arg(entry.count);
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        double height = 0;
        for (auto [text, colour] : {std::pair(heading, theme::colours().dimText),
                                    std::pair(toQt(entry.diagnostic.message), theme::colours().text),
                                    std::pair(toQt(entry.diagnostic.remedy), theme::colours().dimText)}) {
            if (text.isEmpty()) continue;
            QTextLayout layout(text.replace('\n', QChar::LineSeparator), list_->font());
            layout.setTextOption(wrapping);
            layout.beginLayout();
            for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
                line.setLineWidth(list_->viewport()->width() - kIndent - kPadding);
                line.setPosition({0, height});
                height += line.height();
            }
            layout.endLayout();
            if (painter == nullptr) continue;
            painter->setPen(colour);
            layout.draw(painter, corner);
        }
        return qRound(height);
    }

    const LogFilter& filter_;
    QListView* list_;
};

QAction* addTool(QHBoxLayout& row, Icon icon, const QString& text, const QString& name) {
    auto* button = new QToolButton;
    auto* action = new QAction(makeIcon(icon), text, button);
    action->setObjectName(name);
    button->setDefaultAction(action);
    button->setIconSize({15, 15});
    button->setFixedSize(25, 25);
    row.addWidget(button);
    return action;
}

/// Keeps the newest entry in view, unless the user has scrolled away from the end.
void followEnd(QScrollBar* bar) {
    QObject::connect(bar, &QScrollBar::rangeChanged, bar, [bar, end = 0](int /*first*/, int last) mutable {
        if (bar->value() >= std::exchange(end, last)) bar->setValue(last);
    });
}

}  // namespace

LogPane::LogPane() : model_(new LogModel(this)), list_(new QListView) {
    auto* filter = new LogFilter(model_);
    list_->setObjectName("log");
    list_->setModel(filter);
    list_->setItemDelegate(new EntryDelegate(*filter, list_));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setResizeMode(QListView::Adjust);
    list_->setWordWrap(true);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    followEnd(list_->verticalScrollBar());

    auto* search = new QLineEdit;
    search->setObjectName("logFilter");
    search->setPlaceholderText("Filter");
    search->setClearButtonEnabled(true);
    connect(search, &QLineEdit::textChanged, filter, &LogFilter::setFilterFixedString);
    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(6, 5, 6, 5);
    tools->setSpacing(2);
    tools->addWidget(search);
    for (std::size_t level = 0; level < kLevelIcons.size(); ++level) {
        QAction* show =
            addTool(*tools, kLevelIcons[level], QString("Show ") + kLevelNames[level], kLevelNames[level]);
        show->setCheckable(true);
        show->setChecked(true);
        connect(show, &QAction::toggled, filter,
                [filter, level](bool shown) { filter->showLevel(level, shown); });
    }
    QAction* copyAction = addTool(*tools, Icon::Copy, "Copy", "copyLog");
    copyAction->setShortcut(QKeySequence::Copy);
    copyAction->setShortcutContext(Qt::WidgetShortcut);
    connect(copyAction, &QAction::triggered, this, &LogPane::copy);
    QAction* clearAction = addTool(*tools, Icon::Clear, "Clear", "clearLog");
    connect(clearAction, &QAction::triggered, model_, &LogModel::clear);
    list_->addActions({copyAction, clearAction});
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(tools);
    layout->addWidget(list_);
}

void LogPane::add(const Diagnostic& diagnostic) {
    model_->add(diagnostic);
}

void LogPane::copy() const {
    const QItemSelectionModel& selection = *list_->selectionModel();
    QString text;
    for (int row = 0; row < list_->model()->rowCount(); ++row) {
        const QModelIndex index = list_->model()->index(row, 0);
        if (!selection.hasSelection() || selection.isSelected(index)) text += index.data().toString() + '\n';
    }
    QGuiApplication::clipboard()->setText(text);
}

}  // namespace weft::ui
