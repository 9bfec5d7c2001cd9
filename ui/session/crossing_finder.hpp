#pragma once

#include <QObject>
#include <QThreadPool>
#include <memory>

#include "core/experiment/crossing_counter.hpp"

namespace weft::ui {

/// Counts the crossings of frames on a thread of its own, so that any cached frame can be examined and the
/// window never waits. Of the frames that are asked for during a count, only the last is counted.
class CrossingFinder : public QObject {
    Q_OBJECT

public:
    /// Forgets what was asked for. Nothing more is reported until the next request.
    void setScene(std::shared_ptr<const Scene> scene);
    void request(std::shared_ptr<const Frame> frame);

signals:
    void counted(std::shared_ptr<const weft::Frame> frame,
                 std::shared_ptr<const weft::FrameCrossings> crossings);
    void failed(const QString& reason);

private:
    struct Subject;

    void startCount();

    std::shared_ptr<Subject> subject_;
    std::shared_ptr<const Frame> wanted_;
    bool busy_ = false;
    QThreadPool thread_;  ///< last, so that it waits for a count before the rest is destroyed
};

}  // namespace weft::ui
