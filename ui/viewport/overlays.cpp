#include "ui/viewport/overlays.hpp"

#include <QPainter>

#include "ui/common/theme.hpp"
#include "ui/viewport/picture.hpp"

namespace weft::ui {

LegendOverlay::LegendOverlay(const Picture& picture) : legend_(picture) {
    setObjectName("legend");
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void LegendOverlay::refresh() {
    legend_.refresh();
    setVisible(!legend_.title().isEmpty());
    setAccessibleName(legend_.title());
    setFixedSize(legend_.size(fontMetrics()));
    update();
}

void LegendOverlay::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    legend_.paint(painter, theme::colours());
}

AxesMarker::AxesMarker(const Picture& picture) : picture_(picture) {
    setFixedSize(72, 72);
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void AxesMarker::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(rect().center());
    const std::array colours{theme::colours().error, theme::classColour(2), theme::colours().accent};
    for (int axis = 0; axis < 3; ++axis) {
        const QPointF direction(picture_.camera.right()[axis], -picture_.camera.up()[axis]);
        painter.setPen(QPen(colours[axis], 1.6, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(), 20 * direction);
        painter.drawText(QRectF(28 * direction - QPointF(10, 11), QSizeF(20, 20)), Qt::AlignCenter,
                         QChar('x' + axis));
    }
}

}  // namespace weft::ui
