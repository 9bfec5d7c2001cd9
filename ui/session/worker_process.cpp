#include "ui/session/worker_process.hpp"

#include <QDir>
#include <QProcess>

#include "core/io/inherited_files.hpp"
#include "core/worker/codec.hpp"
#include "ui/common/text.hpp"
#include "ui/session/frame_cache.hpp"

namespace weft::ui {
namespace {

constexpr qsizetype kKeptErrorBytes = 4000;
constexpr int kExitGraceMs = 200;

}  // namespace

class WorkerProcess::Pipe : public QObject {
public:
    explicit Pipe(WorkerProcess& owner) : owner_(owner) {}

    ~Pipe() override {
        process_->disconnect(this);
        process_->closeWriteChannel();
        if (process_->state() == QProcess::NotRunning || process_->waitForFinished(kExitGraceMs)) return;
        process_->kill();
        process_->waitForFinished();
    }

    void launch(const QString& program, const QString& host) {
        connect(process_, &QProcess::readyReadStandardOutput, this, [this] { readReports(); });
        connect(process_, &QProcess::readyReadStandardError, this, [this] { readErrors(); });
        connect(process_, &QProcess::started, this,
                [this] { tell([owner = &owner_, id = process_->processId()] { owner->processId_ = id; }); });
        connect(process_, &QProcess::errorOccurred, this, [this, program](QProcess::ProcessError error) {
            if (error != QProcess::FailedToStart) return;
            end(QString("The worker %1 could not be started: %2.")
                    .arg(QDir::toNativeSeparators(program), process_->errorString()));
        });
        connect(process_, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
            readReports();
            if (!garbled_.isEmpty()) return end(garbled_);
            end(QString(status == QProcess::CrashExit
                            ? "The worker was killed or crashed (signal or code %1)."
                            : "The worker exited with status %1.")
                    .arg(code));
        });
#ifdef Q_OS_UNIX
        process_->setChildProcessModifier(withholdInheritedFiles);
#endif
        process_->start(program,
                        host.isEmpty() ? QStringList{"worker"} : QStringList{"worker", "--host=" + host});
    }

    void write(const std::string& bytes) {
        if (!ended_) process_->write(bytes.data(), static_cast<qint64>(bytes.size()));
    }

    void cacheFrames(worker::JobId job, std::shared_ptr<FrameCache> frames) {
        job_ = job;
        frames_ = std::move(frames);
        thinned_ = false;
    }

private:
    void readReports() {
        const QByteArray bytes = process_->readAllStandardOutput();
        if (ended_ || !garbled_.isEmpty()) return;
        try {
            decoder_.feed({bytes.constData(), static_cast<std::size_t>(bytes.size())});
            while (auto report = decoder_.next()) {
                auto* frame = std::get_if<worker::FrameReady>(&*report);
                if (frame == nullptr || keep(*frame)) forward(std::move(*report));
            }
        } catch (const std::exception& error) {
            garbled_ = "The worker's messages cannot be read: " + toQt(error.what());
            process_->kill();
        }
    }

    void readErrors() {
        errors_ = (errors_ + process_->readAllStandardError()).right(kKeptErrorBytes);
    }

    bool keep(worker::FrameReady& frame) {
        if (frame.job != job_ || !frames_) return false;
        if (frames_->skipTo(frame.index) && !std::exchange(thinned_, true)) {
            forward(worker::Logged{
                job_,
                {Level::Info, "worker",
                 "The link carries only some of the frames, so the timeline starts after the last gap.",
                 "Series and tables are whole, and an export computes the frames that it needs."}});
        }
        const QString warning = frames_->append(std::exchange(frame.bytes, {}));
        write(worker::encode(worker::Command(worker::FrameAck{job_, frame.index})));
        if (!warning.isEmpty()) {
            forward(worker::Logged{
                job_, {Level::Warning, "cache", warning.toStdString(), "Free some disk space."}});
        }
        return true;
    }

    void forward(worker::Report report) {
        tell([owner = &owner_, shared = std::make_shared<worker::Report>(std::move(report))] {
            owner->listener_.report(*shared);
        });
    }

    void end(QString cause) {
        if (std::exchange(ended_, true)) return;
        if (process_->isOpen()) readErrors();
        if (!errors_.trimmed().isEmpty()) cause += "\nIt wrote: " + QString::fromUtf8(errors_.trimmed());
        tell([owner = &owner_, cause] { owner->listener_.ended(cause); });
    }

    /// Runs `call` on the owner's thread.
    void tell(std::function<void()> call) {
        QMetaObject::invokeMethod(&owner_, [owner = &owner_, call = std::move(call)] {
            if (!owner->abandoned_) call();
        });
    }

    WorkerProcess& owner_;
    QProcess* process_ = new QProcess(this);
    worker::ReportDecoder decoder_;
    QByteArray errors_;
    QString garbled_;  ///< told only once the worker is gone, when all that it wrote has arrived
    worker::JobId job_ = worker::kNoJob;
    std::shared_ptr<FrameCache> frames_;
    bool thinned_ = false;  ///< the job has left out a frame
    bool ended_ = false;
};

WorkerProcess::WorkerProcess(const QString& program, const QString& host, Listener listener, QObject* parent)
    : QObject(parent), listener_(std::move(listener)), pipe_(new Pipe(*this)) {
    pipe_->moveToThread(&thread_);
    connect(&thread_, &QThread::finished, pipe_, &QObject::deleteLater);
    thread_.start();
    QMetaObject::invokeMethod(pipe_, [pipe = pipe_, program, host] { pipe->launch(program, host); });
}

WorkerProcess::~WorkerProcess() {
    thread_.quit();
    thread_.wait();
}

void WorkerProcess::startJob(const worker::StartJob& job, std::shared_ptr<FrameCache> frames) {
    QMetaObject::invokeMethod(
        pipe_, [pipe = pipe_, id = job.job, frames = std::move(frames)] { pipe->cacheFrames(id, frames); });
    send(job);
}

void WorkerProcess::send(const worker::Command& command) {
    QMetaObject::invokeMethod(pipe_, [pipe = pipe_, bytes = worker::encode(command)] { pipe->write(bytes); });
}

void WorkerProcess::abandon() {
    abandoned_ = true;
    connect(&thread_, &QThread::finished, this, &QObject::deleteLater);
    thread_.quit();
}

}  // namespace weft::ui
