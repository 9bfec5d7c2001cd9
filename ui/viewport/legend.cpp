#include "ui/viewport/legend.hpp"

#include <QPainter>
#include <cmath>

#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"
#include "ui/viewport/picture.hpp"

namespace weft::ui {
namespace {

constexpr int kMargin = 10;
constexpr int kScaleWidth = 220;
constexpr int kZeroWidth = 16;
constexpr int kBarHeight = 10;
constexpr int kClassesInRow = 10;
constexpr int kMostClasses = 32;  // after these the colours repeat

QString describeCount(const FrameCrossings* crossings) {
    if (crossings == nullptr) return "counting…";
    if (crossings->places.empty()) return "none in this frame";
    return QString("%1 in this frame").arg(crossings->places.size());
}

/// A patch of colour with its meaning beneath.
void paintSwatch(QPainter& painter, const QRect& box, const QColor& colour, const QString& meaning) {
    painter.fillRect(box.x(), box.y(), box.width(), kBarHeight, colour);
    painter.drawText(box.adjusted(0, kBarHeight + 2, 0, 0), Qt::AlignHCenter, meaning);
}

}  // namespace

void Legend::refresh() {
    const auto [by, index, heldScale] = picture_.colouring;
    title_.clear();
    rows_ = 1;
    if (by == Colouring::By::Field) {
        const Quantity& field = picture_.scene->fields[index];
        title_ = titleWithUnit(field.name, field.unit);
    } else if (by == Colouring::By::Labels) {
        const auto& [name, labels] = picture_.scene->labels[index];
        if (std::exchange(countedVersion_, picture_.sceneVersion) != picture_.sceneVersion) {
            classCount_ =
                labels.empty() ? 0 : 1 + static_cast<int>(*std::max_element(labels.begin(), labels.end()));
        }
        title_ = QString("%1 (%2)").arg(titleOf(name)).arg(classCount_);
        rows_ = (std::min(classCount_, kMostClasses) + kClassesInRow - 1) / kClassesInRow;
    } else if (by == Colouring::By::Crossings) {
        title_ = "Crossings: " + describeCount(picture_.crossings.get());
    }
}

QSize Legend::size(const QFontMetrics& font) const {
    return {std::max(kScaleWidth, font.horizontalAdvance(title_)) + 2 * kMargin,
            2 * kMargin + font.height() + rows_ * (kBarHeight + font.height() + 4) - 4};
}

void Legend::paint(QPainter& painter, const theme::Colours& colours) const {
    painter.setRenderHint(QPainter::Antialiasing);
    QColor backing = colours.sunken;
    backing.setAlpha(210);
    painter.setPen(Qt::NoPen);
    painter.setBrush(backing);
    const QRect box({}, size(painter.fontMetrics()));
    painter.drawRoundedRect(box, 6, 6);

    QRect area = box.adjusted(kMargin, kMargin - 3, -kMargin, 0);
    painter.setPen(colours.text);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignTop, title_);
    area.setTop(area.top() + painter.fontMetrics().height() + 4);
    painter.setPen(colours.dimText);
    if (picture_.colouring.by == Colouring::By::Field) {
        paintScale(painter, area);
    } else if (picture_.colouring.by == Colouring::By::Crossings) {
        const int half = area.width() / 2 + 1;
        paintSwatch(painter, area.adjusted(0, 0, -half, 0), theme::kNeutral, "clear");
        paintSwatch(painter, area.adjusted(half, 0, 0, 0), theme::kAlarm, "crossed");
    } else {
        paintClasses(painter, area);
    }
}

void Legend::paintScale(QPainter& painter, QRect area) const {
    const auto [lowest, highest, logarithmic, held] = picture_.range;
    if (logarithmic) {
        paintSwatch(painter, {area.topLeft(), QSize(kZeroWidth, area.height())}, theme::kNeutral, "0");
        area.setLeft(area.left() + kZeroWidth + kMargin);
    }
    QLinearGradient gradient(area.topLeft(), area.topRight());
    for (int stop = 0; stop <= 8; ++stop) gradient.setColorAt(stop / 8.0, theme::scaleColour(stop / 8.0));
    painter.fillRect(area.x(), area.y(), area.width(), kBarHeight, gradient);
    const QRect labels = area.adjusted(0, kBarHeight + 2, 0, 0);
    const auto text = [](double value) {
        return QString::number(value, 'g', 4).replace("e+0", "e").replace("e-0", "e-");
    };
    painter.drawText(labels, Qt::AlignLeft, text(lowest));
    painter.drawText(labels, Qt::AlignRight, "≥ " + text(highest));
    const int steps = logarithmic ? ColourRange::kDecades : 2;
    for (int step = 1; step < steps; ++step) {
        painter.drawText(labels.translated(labels.width() * step / steps - labels.width() / 2, 0),
                         Qt::AlignHCenter,
                         text(logarithmic ? lowest * std::pow(10.0, step) : (lowest + highest) / 2));
    }
}

void Legend::paintClasses(QPainter& painter, const QRect& area) const {
    const QSize cell(area.width() / kClassesInRow, kBarHeight + painter.fontMetrics().height() + 4);
    for (int label = 0; label < std::min(classCount_, kMostClasses); ++label) {
        const QPoint place(label % kClassesInRow * cell.width(), label / kClassesInRow * cell.height());
        const QRect box(area.topLeft() + place, cell - QSize(2, 0));
        paintSwatch(painter, box, theme::classColour(label, theme::Mode::Dark), QString::number(label));
    }
}

}  // namespace weft::ui
