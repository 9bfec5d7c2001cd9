#pragma once

#include <QWidget>
#include <vector>

#include "ui/diagnostics/check_output.hpp"

class QCheckBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace weft::check {
struct Request;
}

namespace weft::ui {

/// Builds and checks the user's own program, when asked to.
class CheckPage : public QWidget {
public:
    explicit CheckPage(PageHost& host);

    /// Ends a check that is under way, and starts none.
    void setFile(const QString& file);
    /// Says what this machine has for a check, and what it lacks.
    void showMachine();

private:
    void addForm(QBoxLayout& column);
    void chooseFile();
    void showInvitation();
    [[nodiscard]] check::Request request() const;
    void startCheck();

    PageHost& host_;
    CheckOutput* output_;
    QLineEdit* file_ = nullptr;
    QLineEdit* options_ = nullptr;
    QLineEdit* arguments_ = nullptr;
    QSpinBox* timeLimit_ = nullptr;
    std::vector<QCheckBox*> tools_;
    QLabel* compiler_ = nullptr;
    QLabel* sanitizer_ = nullptr;
    QLabel* gpu_ = nullptr;
};

}  // namespace weft::ui
