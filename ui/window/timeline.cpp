#include "ui/window/timeline.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/common/theme.hpp"
#include "ui/plots/figure/ticks.hpp"

namespace weft::ui {
namespace {

constexpr double kInset = 20;
constexpr double kTrackY = 12;
constexpr double kPixelsPerLabel = 56;

}  // namespace

Timeline::Timeline() {
    setAccessibleName("Timeline");
    setToolTip("Drag to go back in time. The blue stretch is cached.");
    setMinimumSize(120, 22 + fontMetrics().height());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void Timeline::setState(const State& state) {
    state_ = state;
    update();
}

double Timeline::xOf(double frame) const {
    return kInset +
           (width() - 2 * kInset) * frame / static_cast<double>(std::max<std::uint64_t>(state_.lastFrame, 1));
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (state_.lastFrame > 0) paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto at = [this](std::uint64_t frame) { return QPointF(xOf(static_cast<double>(frame)), kTrackY); };
    painter.setPen(QPen(theme::colours().line, 5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(at(0), QPointF(width() - kInset, kTrackY));
    if (!state_.cached) return;
    painter.setPen(QPen(theme::colours().accent, 5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(at(state_.cached->oldest), at(state_.cached->newest));
    painter.setPen(QPen(theme::colours().window, 2));
    painter.setBrush(theme::colours().text);
    painter.drawEllipse(at(state_.playhead), 7, 7);
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (!state_.cached || event->buttons() != Qt::LeftButton) return;
    const double fraction = std::clamp((event->position().x() - kInset) / (width() - 2 * kInset), 0.0, 1.0);
    emit scrubbed(static_cast<std::uint64_t>(std::llround(fraction * static_cast<double>(state_.lastFrame))));
}

void Timeline::paintRuler(QPainter& painter) const {
    QFont small = font();
    small.setPointSizeF(0.85 * small.pointSizeF());
    painter.setFont(small);
    painter.setPen(theme::colours().dimText);
    const double duration = static_cast<double>(state_.lastFrame) / state_.frameRate;
    const double step = roundStep(duration * kPixelsPerLabel / (width() - 2 * kInset));
    for (int tick = 0; tick * step <= duration * (1 + 1e-9); ++tick) {
        const double x = xOf(tick * step * state_.frameRate);
        painter.drawText(QRectF(x - 40, kTrackY + 8, 80, height()), Qt::AlignHCenter,
                         QString::number(tick * step) + " s");
    }
}

}  // namespace weft::ui
