#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;

namespace weft::ui {

class Session;

/// Stands in for the 3D view when there are no frames: the figures of the result, or how far the run is.
class SummaryPane : public QWidget {
public:
    explicit SummaryPane(Session& session);

    void refresh();

private:
    [[nodiscard]] QString describe() const;

    Session& session_;
    QLabel* text_;
    QProgressBar* progress_;
};

}  // namespace weft::ui
