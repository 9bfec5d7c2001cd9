#include "ui/export/offscreen_view.hpp"

#include <QPainter>
#include <cmath>

#include "ui/export/background.hpp"
#include "ui/export/interruptions.hpp"
#include "ui/viewport/legend.hpp"

namespace weft::ui {
namespace {

// A picture looks like a view of about this many pixels a side, enlarged.
constexpr double kSideForLines = 900;
constexpr double kSideForLegend = 560;  // its text is then 7 pt high in a figure 120 mm wide
constexpr int kLegendFontPixels = 13;
constexpr int kLegendInset = 8;
constexpr int kDotRadius = 6;
constexpr std::uint64_t kRangeFrames = 64;  // sampled for the colour scale
constexpr std::size_t kRangeVertices = 4000;

double sideOf(QSize size) {
    return std::sqrt(static_cast<double>(size.width()) * size.height());
}

QSize tileSize(QSize whole, int side, int margin) {
    return whole.boundedTo({side, side}) + QSize(2 * margin, 2 * margin);
}

theme::Mode modeOf(Background background) {
    return background == Background::Dark ? theme::Mode::Dark : theme::Mode::Light;
}

Backdrop backdropOf(Background background) {
    Backdrop backdrop = ui::backdropOf(modeOf(background));
    if (background == Background::White || background == Background::Transparent) {
        backdrop.sky = background == Background::White ? QColor(Qt::white) : QColor(0, 0, 0, 0);
        backdrop.ground = backdrop.grid = QColor(0, 0, 0, 0);  // the shadow alone shows it
    }
    return backdrop;
}

}  // namespace

OffscreenView::OffscreenView(const OffscreenGl& source, Animation animation, PictureSettings settings,
                             int tileSide)
    : animation_(std::move(animation)),
      settings_(std::move(settings)),
      context_(source.makeContext()),
      gl_([this](const char* function) { return context_->find(function); }),
      renderer_(gl_),
      scale_(static_cast<float>(std::max(sideOf(settings_.size) / kSideForLines, 0.6))),
      margin_(kDotRadius * static_cast<int>(std::ceil(scale_))),
      tile_(gl_, tileSize(settings_.size, tileSide, margin_), 0) {
    gl_.glLineWidth(scale_);
    picture_.setScene(animation_.scene);
    if (picture_.surface.used.empty()) throw RunFailure("the scene has no triangles to draw");
    picture_.setColouring(colouringFor(settings_.view, *animation_.scene));
    picture_.wireframe = settings_.view.wireframe;
    picture_.seeThrough = settings_.view.seeThrough;
    picture_.setFrame(std::make_shared<const Frame>(animation_.frame(animation_.first)));
    placeCamera();
    if (picture_.colouring.by == Colouring::By::Field) fixRange();
    if (picture_.colouring.by == Colouring::By::Crossings) counter_.emplace(*animation_.scene);
}

QImage OffscreenView::draw(std::uint64_t index, const ExportProgress& progress) {
    if (picture_.frame->index != index)
        picture_.setFrame(std::make_shared<const Frame>(animation_.frame(index)));
    if (counter_)
        picture_.crossings = std::make_shared<const FrameCrossings>(counter_->find(*picture_.frame));
    const bool opaque = settings_.background != Background::Transparent;
    QImage image(settings_.size, opaque ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    if (image.isNull()) throw RunFailure("there is not enough memory for a picture of that size");
    drawTiles(image, progress);
    if (settings_.legend) drawLegend(image);
    return image;
}

void OffscreenView::placeCamera() {
    picture_.camera.setViewSize(settings_.size);
    if (!settings_.view.viewpoint) return picture_.placeStage();
    Viewpoint viewpoint = *settings_.view.viewpoint;
    // For a picture narrower than the view was, the camera steps back, so that nothing is cut off.
    viewpoint.distance *= std::max(1.0, viewpoint.aspect / picture_.camera.aspect());
    picture_.lookFrom(viewpoint);
}

void OffscreenView::fixRange() {
    const std::size_t field = picture_.colouring.index;
    const std::uint64_t span = animation_.last - animation_.first;
    if (span == 0) return picture_.range.follow(picture_.frame->fields[field]);
    const std::uint64_t steps = std::min(span, kRangeFrames);
    std::vector<float> sample;
    for (std::uint64_t step = 0; step <= steps; ++step) {
        const Frame frame = animation_.frame(animation_.first + span * step / steps);
        const std::vector<float>& values = frame.fields[field];
        for (std::size_t i = 0; i < values.size(); i += (values.size() / kRangeVertices) | 1)
            sample.push_back(values[i]);
    }
    picture_.range.follow(sample);
}

void OffscreenView::drawTiles(QImage& image, const ExportProgress& progress) {
    QPainter painter(&image);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    const QRect inner = QRect({}, tile_.size()).adjusted(margin_, margin_, -margin_, -margin_);
    for (int top = 0; top < image.height(); top += inner.height()) {
        for (int left = 0; left < image.width(); left += inner.width()) {
            const double rowDone =
                static_cast<double>(std::min(inner.height(), image.height() - top)) * left / image.width();
            report(progress, (top + rowDone) / image.height());
            renderer_.draw(picture_, {.framebuffer = *tile_,
                                      .size = tile_.size(),
                                      .pixelRatio = scale_,
                                      .backdrop = backdropOf(settings_.background),
                                      .whole = image.size(),
                                      .corner = {left - margin_, top - margin_}});
            painter.drawImage(QPoint(left, top), tile_.read(), inner);
        }
    }
}

void OffscreenView::drawLegend(QImage& image) const {
    Legend legend(picture_);
    legend.refresh();
    if (legend.title().isEmpty()) return;
    QPainter painter(&image);
    QFont font;
    font.setPixelSize(kLegendFontPixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    painter.setFont(font);
    const QSizeF room = legend.size(painter.fontMetrics()) + 2 * QSize(kLegendInset, kLegendInset);
    const double scale = std::min({sideOf(image.size()) / kSideForLegend, image.width() / room.width(),
                                   image.height() / room.height()});
    painter.translate(image.width(), 0);
    painter.scale(scale, scale);
    painter.translate(kLegendInset - room.width(), kLegendInset);
    legend.paint(painter, theme::colours(modeOf(settings_.background)));
}

}  // namespace weft::ui
