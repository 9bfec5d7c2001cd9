#include "ui/export/picture_options.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSpinBox>

#include "ui/common/dialogs.hpp"
#include "ui/common/theme.hpp"

namespace weft::ui {
namespace {

QSpinBox* makeSide(const QString& name, int value, bool forVideo) {
    auto* box = new QSpinBox;
    box->setObjectName("picture" + name);
    box->setAccessibleName(name);
    box->setRange(PictureSettings::kShortestSide,
                  forVideo ? PictureSettings::kLongestVideoSide : PictureSettings::kLongestSide);
    box->setSingleStep(100);
    box->setValue(value);
    return box;
}

}  // namespace

PictureOptions::PictureOptions(QFileDialog& dialog, const PictureSettings& start, bool forVideo)
    : start_(start),
      width_(makeSide("Width", start.size.width(), forVideo)),
      height_(makeSide("Height", start.size.height(), forVideo)),
      backdrop_(new QComboBox),
      legend_(new QCheckBox("Colour &legend")) {
    const auto offer = [this](const QString& text, Background background) {
        backdrop_->addItem(text, static_cast<int>(background));
    };
    offer("As on screen", theme::mode() == theme::Mode::Dark ? Background::Dark : Background::Light);
    offer("White", Background::White);
    if (!forVideo) offer("Transparent", Background::Transparent);
    backdrop_->setAccessibleName("Backdrop");
    backdrop_->setObjectName("pictureBackdrop");
    backdrop_->setCurrentIndex(std::max(0, backdrop_->findData(static_cast<int>(start.background))));
    legend_->setChecked(start.legend);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    for (QWidget* each :
         std::initializer_list<QWidget*>{width_, new QLabel("×"), height_, new QLabel("pixels")})
        row->addWidget(each);
    row->addStretch();
    row->addWidget(new QLabel("Backdrop:"));
    row->addWidget(backdrop_);
    row->addStretch();
    row->addWidget(legend_);

    addDialogRow(dialog, "Size:", this);
}

PictureSettings PictureOptions::settings() const {
    width_->interpretText();
    height_->interpretText();
    return {start_.view,
            {width_->value(), height_->value()},
            static_cast<Background>(backdrop_->currentData().toInt()),
            legend_->isChecked()};
}

}  // namespace weft::ui
