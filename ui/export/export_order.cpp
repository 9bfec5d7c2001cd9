#include "ui/export/export_order.hpp"

#include <fmt/core.h>

#include <QBuffer>
#include <QFileInfo>

#include "core/io/atomic_file.hpp"
#include "core/io/paths.hpp"
#include "ui/common/text.hpp"
#include "ui/export/background.hpp"
#include "ui/export/interruptions.hpp"
#include "ui/export/offscreen_view.hpp"
#include "ui/export/video_writer.hpp"

namespace weft::ui {
namespace {

constexpr int kDotsPerMetre = 11811;  // 300 dpi

QString formatOf(const ExportOrder& order) {
    return QFileInfo(toQt(order.name)).suffix().toLower();
}

bool isVideo(const ExportOrder& order) {
    return QStringList{"mp4", "webm", "gif"}.contains(formatOf(order));
}

bool isDrawn(const ExportOrder& order) {
    return isVideo(order) || formatOf(order) == "png";
}

PictureSettings settingsOf(const ExportOrder& order) {
    PictureSettings settings = pictureSettingsFrom(order.view);
    if (!isVideo(order)) return settings;
    const auto [width, height] = settings.size;
    if (std::max(width, height) > PictureSettings::kLongestVideoSide)
        throw BadInput(
            fmt::format("a video has at most {} pixels a side", PictureSettings::kLongestVideoSide));
    settings.size += QSize(width % 2, height % 2);  // its colour is kept for 2 × 2 pixels
    if (settings.background == Background::Transparent) settings.background = Background::White;
    return settings;
}

void writePng(const std::filesystem::path& file, QImage image, const ExportProgress& progress) {
    image.setDotsPerMeterX(kDotsPerMetre);
    image.setDotsPerMeterY(kDotsPerMetre);
    QBuffer png;
    if (!image.save(&png, "png")) throw RunFailure("there is not enough memory to compress the picture");
    report(progress, 1);
    writeFileAtomically(file, {png.data().constData(), static_cast<std::size_t>(png.size())});
}

void draw(const ExportOrder& order, const Animation& frames, const OffscreenGl& gl,
          const std::filesystem::path& file, const ExportProgress& progress) {
    const PictureSettings settings = settingsOf(order);
    OffscreenView view(gl, frames, settings);
    if (!isVideo(order)) return writePng(file, view.draw(frames.last, progress), progress);
    double done = 0;
    const auto wanted = [&] { return progress(done); };
    VideoWriter video(formatOf(order), settings.size, frames.scene->frameRate, wanted);
    for (std::uint64_t index = frames.first; index <= frames.last; ++index) {
        done =
            static_cast<double>(index - frames.first) / static_cast<double>(frames.last - frames.first + 1);
        video.add(view.draw(index, [&](double) { return wanted(); }));
    }
    video.save(file);
}

/// The order's one frame, or all.
Animation framesOf(const ExportOrder& order, Animation animation) {
    if (!order.frame) return animation;
    if (*order.frame < animation.first || *order.frame > animation.last)
        throw RunFailure(fmt::format("frame {} is not at hand", *order.frame));
    animation.first = animation.last = *order.frame;
    return animation;
}

}  // namespace

void check(const ExportOrder& order, const std::filesystem::path& folder) {
    const AtomicFile trial(folder / pathFromUtf8(order.name));
    if (!isDrawn(order)) return;
    settingsOf(order);
    if (isVideo(order)) findFfmpeg();
    const OffscreenGl gl;
    inBackground([&](const ExportProgress&) { const auto context = gl.makeContext(); }, {});
}

bool hasFramesFor(const ExportOrder& order, const std::optional<Animation>& animation,
                  std::uint64_t frameCount) {
    if (!animation) return false;
    if (order.frame) return *order.frame >= animation->first && *order.frame <= animation->last;
    return animation->first == 0 && animation->last + 1 >= frameCount;
}

Files carryOut(const ExportOrder& order, const Animation& animation, const std::filesystem::path& folder,
               const ExportProgress& progress) {
    const Animation frames = framesOf(order, animation);
    const std::filesystem::path file = folder / pathFromUtf8(order.name);
    Files files{file};
    if (isDrawn(order)) {
        const OffscreenGl gl;
        inBackground([&](const ExportProgress& told) { draw(order, frames, gl, file, told); }, progress);
    } else if (order.frame) {
        inBackground(
            [&](const ExportProgress&) { exportFrame(file, *frames.scene, frames.frame(frames.last)); },
            progress);
    } else {
        inBackground([&](const ExportProgress& told) { files = exportAnimation(file, frames, told); },
                     progress);
    }
    if (files.empty()) throw Cancelled();
    return files;
}

}  // namespace weft::ui
