#pragma once

#include <QWidget>
#include <cstdint>
#include <optional>

#include "ui/session/frame_cache.hpp"

namespace weft::ui {

/// A ruler over the run, with the cached frames marked and a playhead to drag.
class Timeline : public QWidget {
    Q_OBJECT

public:
    struct State {
        std::uint64_t lastFrame = 0;
        double frameRate = 60;  ///< 1/s
        std::optional<FrameSpan> cached;
        std::uint64_t playhead = 0;
    };

    Timeline();

    void setState(const State& state);
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] double xOf(double frame) const;

signals:
    void scrubbed(std::uint64_t frame);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void paintRuler(QPainter& painter) const;

    State state_;
};

}  // namespace weft::ui
