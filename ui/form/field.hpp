#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "core/experiment/parameter.hpp"

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace weft::ui {

/// One row of the form: a label, the editor that suits the declaration, a unit, and what is wrong, if
/// anything.
class Field : public QWidget {
public:
    using Commit = std::function<void(Json value)>;

    /// The object name becomes `path`. A file dialog starts in `folder`.
    Field(Parameter parameter, const std::string& path, const QString& folder, Commit commit);

    /// Leaves text that is still being typed alone.
    void showValue(const Json& value);
    /// A complaint from elsewhere, shown unless the value has a fault of its own.
    void showProblem(const QString& problem);
    [[nodiscard]] QString problem() const;
    /// Forgets text that is still being typed, because the path may no longer mean the same.
    void retire();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addCheckBox();
    void addChoices();
    void addCells();
    void addBrowseButton(const QString& folder);
    void commitCells();

    Parameter parameter_;
    Commit commit_;
    QString ownProblem_;
    QGridLayout* grid_;
    QLabel* label_;
    QLabel* problem_;
    QCheckBox* checkBox_ = nullptr;
    QComboBox* choices_ = nullptr;
    std::vector<QLineEdit*> cells_;
};

}  // namespace weft::ui
