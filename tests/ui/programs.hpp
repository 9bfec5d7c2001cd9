#pragma once

#include <QProcess>

namespace weft::ui::test {

struct Outcome {
    int status = -1;  ///< also if it crashed or did not start
    QByteArray out;
    QByteArray err;
};

inline Outcome runProgram(const QString& program, const QStringList& arguments,
                          const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment()) {
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

/// What ffprobe finds by decoding: "codec,width,height,rate,frames".
inline QByteArray describeVideo(const QString& file) {
    return runProgram("ffprobe", {"-v", "error", "-count_frames", "-show_entries",
                                  "stream=codec_name,width,height,r_frame_rate,nb_read_frames", "-of",
                                  "csv=p=0", "file:" + file})
        .out.trimmed();
}

}  // namespace weft::ui::test
