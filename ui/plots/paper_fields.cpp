#include "ui/plots/paper_fields.hpp"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QLabel>

#include "ui/plots/paper.hpp"

namespace weft::ui {

PaperFields::PaperFields() {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    width_ = addField("paperWidth", " mm", kSmallestPaper, kLargestPaper, 1);
    row->addWidget(new QLabel("×"));
    height_ = addField("paperHeight", " mm", kSmallestPaper, kLargestPaper, 1);
    row->addWidget(new QLabel("PNG at"));
    dpi_ = addField("paperDpi", " dpi", kLowestDpi, kHighestDpi, 0);
    row->addStretch();
}

void PaperFields::setPaper(const Paper& paper) {
    const QSignalBlocker quiet(this);
    width_->setValue(paper.width);
    height_->setValue(paper.height);
    dpi_->setValue(paper.dpi);
}

Paper PaperFields::paper() const {
    return {width_->value(), height_->value(), dpi_->value()};
}

QDoubleSpinBox* PaperFields::addField(const char* name, const QString& unit, double least, double most,
                                      int decimals) {
    auto* field = new QDoubleSpinBox;
    field->setObjectName(name);
    field->setSuffix(unit);
    field->setDecimals(decimals);
    field->setRange(least, most);
    field->setSingleStep(5);
    connect(field, &QDoubleSpinBox::valueChanged, this, &PaperFields::edited);
    layout()->addWidget(field);
    return field;
}

}  // namespace weft::ui
