#pragma once

#include <QDeadlineTimer>
#include <QTimer>
#include <functional>

namespace weft::ui {

/// Updates all that follows a run in one go. Beside an OpenGL widget, each separate repainting composes the
/// whole window and waits for the display, and so would cost the view a frame.
class Refresher {
public:
    Refresher();

    std::function<void()> eachTime;    ///< what has to move smoothly
    std::function<void()> nowAndThen;  ///< a few times a second, and once more when things come to rest

    /// Requests that arrive before it is served count as one, which is how a slow window skips frames.
    void request(int delayMs);
    /// Does both now.
    void catchUp();

private:
    void serve();

    QTimer next_;
    QTimer trailing_;
    QDeadlineTimer slowPartsDue_;
};

}  // namespace weft::ui
