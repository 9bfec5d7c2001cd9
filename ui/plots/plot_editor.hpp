#pragma once

#include <QDialog>
#include <array>
#include <functional>

#include "core/data/plot.hpp"

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLineEdit;
class QSpinBox;

namespace weft::ui {

class PaperFields;
class PlotPanel;
class TraceEditor;

/// Edits a pane's plot while it is in view: each change takes effect at once. It goes when the pane does.
class PlotEditor : public QDialog {
public:
    explicit PlotEditor(PlotPanel& pane);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct AxisFields {
        PlotAxis Plot::*axis = nullptr;
        QList<QWidget*> row;
        QLineEdit* label = nullptr;
        std::array<QLineEdit*, 2> range{};
        QCheckBox* logarithmic = nullptr;
    };

    void addAxis(QGridLayout& grid, int index, const QString& name, PlotAxis Plot::*axis);
    void takeRange(const AxisFields& fields);
    void change(const QString& gesture, const std::function<void(Plot&)>& edit);
    void showPlot();

    PlotPanel& pane_;
    Plot shown_;
    QLineEdit* name_;
    QComboBox* style_;
    TraceEditor* traces_;
    std::array<AxisFields, 3> axes_;
    QSpinBox* bins_;
    QCheckBox* legend_;
    PaperFields* paper_;
};

}  // namespace weft::ui
