#pragma once

#include <QWidget>

#include "ui/export/picture_settings.hpp"

class QCheckBox;
class QComboBox;
class QFileDialog;
class QSpinBox;

namespace weft::ui {

/// A row at the foot of a file dialog, for the size, the backdrop and the legend.
class PictureOptions : public QWidget {
public:
    PictureOptions(QFileDialog& dialog, const PictureSettings& start, bool forVideo);

    /// Those that it started with, as the user has changed them.
    [[nodiscard]] PictureSettings settings() const;

private:
    PictureSettings start_;
    QSpinBox* width_;
    QSpinBox* height_;
    QComboBox* backdrop_;
    QCheckBox* legend_;
};

}  // namespace weft::ui
