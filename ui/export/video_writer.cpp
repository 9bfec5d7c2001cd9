#include "ui/export/video_writer.hpp"

#include <QFile>
#include <QStandardPaths>

#include "core/io/atomic_file.hpp"
#include "core/io/inherited_files.hpp"
#include "ui/export/interruptions.hpp"

namespace weft::ui {
namespace {

constexpr int kPollMs = 50;
constexpr qint64 kCopyBytes = 1 << 20;
constexpr int kLongestComplaint = 400;  // characters

QString encodingOptions(const QString& format) {
    if (format == "gif") {  // a palette for each frame, as one for all would hold them all in memory
        return "-vf "
               "fps=25,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer";
    }
    // What every player takes, and marked so that it shows the legend's colours as they are.
    const QString colours =
        "-vf scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709 -color_primaries bt709 -color_trc "
        "iec61966-2-1 ";
    return colours +
           (format == "mp4" ? "-crf 18 -movflags +faststart" : "-crf 24 -b:v 0 -cpu-used 4 -row-mt 1");
}

}  // namespace

QString findFfmpeg() {
    QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty())
        throw Unavailable(
            "a video needs ffmpeg, which is not on the PATH. Install it with the system's package manager, "
            "or from ffmpeg.org");
    return program;
}

VideoWriter::VideoWriter(const QString& format, QSize size, double frameRate, std::function<bool()> wanted)
    : wanted_(std::move(wanted)), name_("video." + format) {
    if (!folder_.isValid())
        throw RunFailure("cannot make a temporary folder: " + folder_.errorString().toStdString());
    const QString options =
        QString(
            "-loglevel error -f rawvideo -pixel_format rgb32 -video_size %1x%2 -framerate %3 -i pipe:0 %4 %5")
            .arg(size.width())
            .arg(size.height())
            .arg(frameRate, 0, 'g', 12)
            .arg(encodingOptions(format), name_);
    ffmpeg_.setWorkingDirectory(folder_.path());
    ffmpeg_.setProcessChannelMode(QProcess::MergedChannels);
#ifdef Q_OS_UNIX
    ffmpeg_.setChildProcessModifier(withholdInheritedFiles);
#endif
    ffmpeg_.start(findFfmpeg(), options.split(' '));
    if (!ffmpeg_.waitForStarted()) fail();
}

VideoWriter::~VideoWriter() {
    ffmpeg_.kill();
    ffmpeg_.waitForFinished();
}

void VideoWriter::add(const QImage& image) {
    if (ffmpeg_.state() != QProcess::Running) fail();
    ffmpeg_.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
    while (ffmpeg_.bytesToWrite() > 0) {
        if (!wanted_()) throw Cancelled();
        if (!ffmpeg_.waitForBytesWritten(kPollMs) && ffmpeg_.error() != QProcess::Timedout) fail();
        if (ffmpeg_.state() != QProcess::Running) fail();
    }
}

void VideoWriter::save(const std::filesystem::path& file) {
    ffmpeg_.closeWriteChannel();
    while (ffmpeg_.state() == QProcess::Running && !ffmpeg_.waitForFinished(kPollMs)) {
        if (!wanted_()) throw Cancelled();
    }
    QFile video(folder_.filePath(name_));
    if (ffmpeg_.exitStatus() != QProcess::NormalExit || ffmpeg_.exitCode() != 0 ||
        !video.open(QIODevice::ReadOnly))
        fail();
    AtomicFile copy(file);
    while (!video.atEnd()) {
        const QByteArray bytes = video.read(kCopyBytes);
        if (bytes.isEmpty())
            throw RunFailure("cannot read ffmpeg's output: " + video.errorString().toStdString());
        copy.write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
    }
    copy.commit();
}

void VideoWriter::fail() {
    constexpr int kLastWordsMs = 2000;
    ffmpeg_.waitForFinished(kLastWordsMs);
    const QString said = QString::fromLocal8Bit(ffmpeg_.isOpen() ? ffmpeg_.readAll() : QByteArray())
                             .trimmed()
                             .left(kLongestComplaint);
    throw RunFailure("ffmpeg failed: " + (said.isEmpty() ? ffmpeg_.errorString() : said).toStdString());
}

}  // namespace weft::ui
