#pragma once

#include <QElapsedTimer>
#include <QWidget>

class QLabel;

namespace weft::ui {

class Session;

/// The right of the status bar: state, size, time, frames drawn a second, ms a frame and device.
class StatusReadout : public QWidget {
public:
    explicit StatusReadout(Session& session);

    void noteFrameDrawn() { ++drawn_; }
    void refresh();

private:
    QLabel* addLabel(const char* name, const QString& widest, const QString& tooltip);
    void measureRates();
    void restartRates();

    Session& session_;
    QLabel* state_;
    QLabel* size_;
    QLabel* time_;
    QLabel* drawRate_;
    QLabel* frameCost_;
    QLabel* device_;
    QElapsedTimer interval_;  ///< over which these two were counted
    int drawn_ = 0;
    int arrived_ = 0;
};

}  // namespace weft::ui
