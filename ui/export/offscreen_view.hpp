#pragma once

#include "core/export/export_file.hpp"
#include "ui/export/offscreen_gl.hpp"
#include "ui/export/picture_settings.hpp"
#include "ui/viewport/renderer.hpp"

namespace weft::ui {

/// Draws the frames of an animation into images of any size, all with one camera and one colour scale.
/// It lives on one thread.
class OffscreenView {
public:
    /// Every driver allows it, and it keeps each drawing short.
    static constexpr int kTileSide = 1024;

    /// Throws Unavailable, or what reading a frame throws.
    OffscreenView(const OffscreenGl& source, Animation animation, PictureSettings settings,
                  int tileSide = kTileSide);

    /// Throws Cancelled or std::runtime_error.
    QImage draw(std::uint64_t index, const ExportProgress& progress = {});

private:
    void placeCamera();
    void fixRange();
    void drawTiles(QImage& image, const ExportProgress& progress);
    void drawLegend(QImage& image) const;

    Animation animation_;
    PictureSettings settings_;
    std::unique_ptr<GlContext> context_;  ///< before all that needs it
    Gl gl_;
    Renderer renderer_;
    float scale_;  ///< of dots and lines
    int margin_;   ///< around a tile, in pixels: a dot is drawn only if its centre is in view
    GlFramebuffer tile_;
    Picture picture_;
    std::optional<CrossingCounter> counter_;
};

}  // namespace weft::ui
