#pragma once

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

#include "core/export/export_file.hpp"

namespace weft::ui {

/// Throws Unavailable if it is not on the PATH.
QString findFfmpeg();

/// Encodes images with ffmpeg, in a folder of its own, so that no name of the user's reaches that program.
/// Each function blocks, and throws Cancelled or RunFailure.
class VideoWriter {
public:
    /// `format` is "mp4", "webm" or "gif". The sides of `size` are even. While it waits, it asks `wanted`.
    VideoWriter(const QString& format, QSize size, double frameRate, std::function<bool()> wanted);
    ~VideoWriter();
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;

    /// An opaque image of that size.
    void add(const QImage& image);
    /// Replaces `file` all at once or not at all.
    void save(const std::filesystem::path& file);

private:
    [[noreturn]] void fail();

    std::function<bool()> wanted_;
    QTemporaryDir folder_;
    QString name_;
    QProcess ffmpeg_;
};

}  // namespace weft::ui
