#pragma once

#include <QWidget>

#include "core/data/plot.hpp"

class QDoubleSpinBox;

namespace weft::ui {

/// A row of fields for a figure's size and resolution.
class PaperFields : public QWidget {
    Q_OBJECT

public:
    PaperFields();

    void setPaper(const Paper& paper);
    [[nodiscard]] Paper paper() const;

signals:
    void edited();

private:
    QDoubleSpinBox* addField(const char* name, const QString& unit, double least, double most, int decimals);

    QDoubleSpinBox* width_;
    QDoubleSpinBox* height_;
    QDoubleSpinBox* dpi_;
};

}  // namespace weft::ui
