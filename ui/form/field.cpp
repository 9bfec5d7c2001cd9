#include "ui/form/field.hpp"

#include <QAbstractItemView>
#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QStyle>
#include <QWheelEvent>

#include "core/experiment/parameter_text.hpp"
#include "core/experiment/resolve_value.hpp"
#include "core/io/errors.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"
#include "ui/form/section.hpp"
#include "ui/form/value_text.hpp"

namespace weft::ui {
namespace {

constexpr int kCellsInRow = 3;
constexpr int kLabelCharacters = 16;

/// Leaves the wheel to the scrolling form around it.
class ChoiceBox : public QComboBox {
public:
    /// Qt 6.4 keeps style rules for every popup, but frees them only for one with a sheet of its own. The
    /// form makes new boxes at each rebuild, so they would pile up.
    ~ChoiceBox() override {
        QWidget* popup = view()->parentWidget();
        popup->setStyleSheet("* {}");
        popup->ensurePolished();
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QString tooltipOf(const Parameter& parameter, const std::string& path) {
    QString text = toQt(parameter.help);
    if (parameter.type != ParameterType::Choice && parameter.type != ParameterType::Boolean) {
        text += "\n" + titleWithUnit(allowedValues(parameter), parameter.unit) + '.';
    }
    text += parameter.live ? "\nApplies at once." : "\nRestarts the run.";
    return plainTooltip(text + "\n" + toQt(path));
}

QString placeholderOf(const Parameter& parameter, qsizetype cell) {
    if (parameter.type == ParameterType::NumberOrAll && cell > 0) return "same";
    if (parameter.presence == Presence::Optional) return "auto";
    return cell < std::ssize(parameter.components) ? toQt(parameter.components[cell]) : QString();
}

QString faultOf(const Parameter& parameter, const Json& value) {
    if (value.is_null() && parameter.presence != Presence::Required) return {};
    try {
        resolveValue(parameter, value, parameter.name, {});
        return {};
    } catch (const BadInput&) {
        const bool hasComma = !isOpenList(parameter) && toCells(parameter, value).join("").contains(',');
        return "Must be " + toQt(allowedValues(parameter)) + (hasComma ? ", without a comma." : ".");
    }
}

}  // namespace

Field::Field(Parameter parameter, const std::string& path, const QString& folder, Commit commit)
    : parameter_(std::move(parameter)),
      commit_(std::move(commit)),
      grid_(new QGridLayout(this)),
      label_(new QLabel(titleOf(parameter_.name))),
      problem_(new QLabel) {
    setObjectName(toQt(path));
    setToolTip(tooltipOf(parameter_, path));
    auto* unit = new QLabel(toQt(parameter_.unit));
    unit->setMinimumWidth(fontMetrics().horizontalAdvance("kg/m² "));
    theme::setTextColour(*unit, &theme::Colours::dimText);
    theme::setTextColour(*problem_, &theme::Colours::error);
    problem_->setTextFormat(Qt::PlainText);
    problem_->setWordWrap(true);
    problem_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    problem_->hide();

    grid_->setContentsMargins(5, 0, 0, 0);
    grid_->setHorizontalSpacing(4);
    grid_->setVerticalSpacing(2);
    grid_->setColumnStretch(1, 1);
    grid_->addWidget(label_, 0, 0);
    grid_->addWidget(unit, 0, 2);
    grid_->addWidget(problem_, 1, 0, 1, 3);
    if (parameter_.type == ParameterType::Boolean) {
        addCheckBox();
    } else if (parameter_.type == ParameterType::Choice) {
        addChoices();
    } else {
        addCells();
    }
    if (parameter_.type == ParameterType::File) addBrowseButton(folder);
}

void Field::showValue(const Json& value) {
    if (checkBox_ != nullptr) checkBox_->setChecked(value == true || value == "true");
    if (choices_ != nullptr) {
        choices_->setCurrentIndex(value.is_string() ? choices_->findData(toQt(value.get<std::string>()))
                                                    : -1);
    }
    const QStringList texts = toCells(parameter_, value);
    for (qsizetype i = 0; i < std::ssize(cells_); ++i) {
        if (cells_[i]->isModified() || cells_[i]->text() == texts[i]) continue;
        cells_[i]->setText(texts[i]);
        cells_[i]->setCursorPosition(0);
    }
    ownProblem_ = faultOf(parameter_, value);
    showProblem({});
}

void Field::showProblem(const QString& problem) {
    const QString& text = ownProblem_.isEmpty() ? problem : ownProblem_;
    if (text == problem_->text()) return;
    problem_->setText(text);
    problem_->setVisible(!text.isEmpty());
    for (QLineEdit* cell : cells_) {
        cell->setProperty("invalid", !text.isEmpty());
        cell->style()->polish(cell);
    }
}

QString Field::problem() const {
    return problem_->text();
}

void Field::retire() {
    for (QLineEdit* cell : cells_) cell->setModified(false);
}

/// Indentation comes out of the label's width, so that editors line up however deep they are nested.
void Field::resizeEvent(QResizeEvent* /*event*/) {
    int indent = 0;
    for (const QWidget* widget = parentWidget(); widget != nullptr; widget = widget->parentWidget()) {
        if (widget->property("nested").toBool()) indent += Section::kIndent;
    }
    label_->setMinimumWidth(
        std::max(label_->sizeHint().width(), kLabelCharacters * fontMetrics().averageCharWidth() - indent));
}

void Field::addCheckBox() {
    checkBox_ = new QCheckBox;
    checkBox_->setMinimumHeight(fontMetrics().height() + 8);
    checkBox_->setAccessibleName(label_->text());
    connect(checkBox_, &QCheckBox::clicked, this, [this](bool checked) { commit_(checked); });
    grid_->addWidget(checkBox_, 0, 1);
}

void Field::addChoices() {
    choices_ = new ChoiceBox;
    choices_->setAccessibleName(label_->text());
    choices_->setFocusPolicy(Qt::StrongFocus);
    choices_->setPlaceholderText("Custom");
    for (const std::string& choice : parameter_.choices) {
        choices_->addItem(titleOf(choice), toQt(choice));
        if (const Preset* preset = findNamed(parameter_.presets, choice)) {
            choices_->setItemData(choices_->count() - 1, plainTooltip(toQt(preset->help)), Qt::ToolTipRole);
        }
    }
    connect(choices_, &QComboBox::activated, this, [this](int index) { commit_(parameter_.choices[index]); });
    grid_->addWidget(choices_, 0, 1);
}

void Field::addCells() {
    auto* cells = new QGridLayout;
    cells->setSpacing(3);
    for (int i = 0; i < cellCount(parameter_); ++i) {
        auto* cell = new QLineEdit;
        cell->setMaxLength(std::numeric_limits<int>::max());
        cell->setMinimumWidth(30);
        cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        cell->setPlaceholderText(placeholderOf(parameter_, i));
        const bool named = i < std::ssize(parameter_.components);
        cell->setAccessibleName(label_->text() + (named ? ' ' + toQt(parameter_.components[i]) : QString()));
        connect(cell, &QLineEdit::editingFinished, this, [this, cell] {
            if (cell->isModified()) commitCells();
        });
        cells->addWidget(cell, i / kCellsInRow, i % kCellsInRow);
        cells->setColumnStretch(i % kCellsInRow, 1);
        cells_.push_back(cell);
    }
    grid_->addLayout(cells, 0, 1);
}

void Field::addBrowseButton(const QString& folder) {
    QAction* browse = cells_.front()->addAction(makeIcon(Icon::Open), QLineEdit::TrailingPosition);
    browse->setToolTip("Choose a file");
    QStringList patterns;
    for (const std::string& extension : parameter_.choices) patterns << "*." + toQt(extension);
    connect(browse, &QAction::triggered, this, [this, folder, patterns] {
        auto* dialog = new QFileDialog(this, label_->text(), folder,
                                       QString("Usual formats (%1);;All files (*)").arg(patterns.join(' ')));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this,
                [this](const QString& file) { commit_(file.toStdString()); });
        dialog->open();
    });
}

void Field::commitCells() {
    QStringList texts;
    for (QLineEdit* cell : cells_) {
        texts << cell->text();
        cell->setModified(false);
    }
    commit_(fromCells(parameter_, texts));
}

}  // namespace weft::ui
