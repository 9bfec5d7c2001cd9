#pragma once

#include <QObject>
#include <QTimer>
#include <chrono>
#include <optional>

namespace weft::ui {

class MainWindow;
class Session;

using Clock = std::chrono::steady_clock;

/// When the system started this process, before its libraries were loaded; or now, where it does not tell.
Clock::time_point processStart();

/// Stands in for a user who cannot watch: at the end of the first run it saves the window, prints timings, or
/// both, and quits with the exit status of `weft run`. The log goes to standard error.
class RunWatcher : public QObject {
public:
    struct Orders {
        QString screenshot;
        bool timing = false;
    };

    RunWatcher(Session& session, MainWindow& window, Orders orders, Clock::time_point started);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void noteFrameDrawn();
    void conclude(int status);
    void finishOnceDrawn();
    void printTiming() const;

    Session& session_;
    MainWindow& window_;
    Orders orders_;
    int status_ = 0;
    int polls_ = 0;
    QTimer settling_;

    Clock::time_point started_;
    std::optional<Clock::time_point> firstPaint_;
    std::optional<Clock::time_point> firstDrawn_;
    Clock::time_point lastDrawn_;
    qint64 received_ = 0;
    qint64 drawn_ = 0;
};

}  // namespace weft::ui
