#include "ui/session/runner.hpp"

#include "core/io/paths.hpp"
#include "ui/common/text.hpp"
#include "ui/session/worker_process.hpp"

namespace weft::ui {
namespace {

constexpr int kPatienceMs = 2000;
constexpr const char* kRestartRemedy = "The frames so far are kept. Reset starts a fresh worker.";

}  // namespace

Runner::Runner(QString workerProgram, CacheSettings cache)
    : workerProgram_(std::move(workerProgram)), cache_(std::move(cache)) {
    patience_.setSingleShot(true);
    patience_.setInterval(kPatienceMs);
    connect(&patience_, &QTimer::timeout, this, &Runner::onWorkerDeaf);
}

Runner::~Runner() {
    abandonWorker();
}

void Runner::launchWorker() {
    if (workerLostDevice_) abandonWorker();
    if (worker_ != nullptr) return;
    worker_ = new WorkerProcess(workerProgram_,
                                {.report = [this](worker::Report& report) { receive(report); },
                                 .ended = [this](const QString& cause) { onWorkerEnded(cause); }},
                                this);
    if (surveyPending_) worker_->send(worker::SurveyDevices{});
}

void Runner::surveyDevices() {
    launchWorker();
    if (!std::exchange(surveyPending_, true)) worker_->send(worker::SurveyDevices{});
}

void Runner::start(const Experiment& experiment, bool paused) {
    if (isActive() && !patience_.isActive()) patience_.start();
    job_ = {.job = job_.job + 1,
            .kind = experiment.kind,
            .parameters = experiment.parameters,
            .baseFolder = utf8(experiment.base),
            .device = device_,
            .checkEachLaunch = checkEachLaunch_,
            .paused = paused,
            .pace = job_.pace};
    stopping_ = inputWasBad_ = false;
    failure_.clear();
    result_ = Json();
    submitJob();
    enter(State::Preparing);
}

void Runner::pause() {
    job_.paused = true;
    sendToJob(worker::Pause{job_.job});
}

void Runner::resume() {
    job_.paused = false;
    sendToJob(worker::Resume{job_.job});
}

void Runner::step() {
    job_.paused = true;
    sendToJob(worker::Step{job_.job});
}

void Runner::stop() {
    if (!isActive()) return;
    stopping_ = true;
    if (!patience_.isActive()) patience_.start();
    sendToJob(worker::Stop{job_.job});
}

void Runner::setParameters(const Json& given) {
    job_.parameters = given;
    sendToJob(worker::SetParameters{job_.job, given});
}

void Runner::grab(const Grab& grab) {
    sendToJob(worker::GrabVertex{job_.job, grab});
}

void Runner::release() {
    sendToJob(worker::Release{job_.job});
}

void Runner::setRealTime(bool realTime) {
    job_.pace = realTime ? worker::Pace::RealTime : worker::Pace::FlatOut;
    sendToJob(worker::SetPace{job_.job, job_.pace});
}

void Runner::dropRecording() {
    shown_.reset();
    emit recordingReplaced();
}

qint64 Runner::workerProcessId() const {
    return worker_ == nullptr ? 0 : worker_->processId();
}

void Runner::receive(worker::Report& report) {
    if (const auto* finished = std::get_if<worker::Finished>(&report)) {
        const worker::JobId lastToldToEnd = stopping_ ? job_.job : job_.job - 1;
        if (finished->job >= lastToldToEnd) patience_.stop();
        if (finished->outcome == worker::Outcome::DeviceLost) workerLostDevice_ = true;
    }
    const worker::JobId job = worker::jobOf(report);
    if (job != worker::kNoJob && job != job_.job) return;
    std::visit([this](auto& message) { take(message); }, report);
}

void Runner::take(worker::Hello& hello) {
    if (!kinds_.empty()) return;
    kinds_ = std::move(hello.kinds);
    if (state_ == State::Failed) enter(State::Idle);
    emit kindsArrived();
}

void Runner::take(worker::Survey& survey) {
    surveyPending_ = false;
    emit surveyArrived(survey.survey);
}

void Runner::take(worker::Started& started) {
    deviceInUse_ = std::move(started.device);
}

void Runner::take(worker::Logged& entry) {
    emit logged(entry.diagnostic);
}

void Runner::take(worker::SeriesDeclared& declared) {
    incoming_->abscissa = std::move(declared.abscissa);
    incoming_->series = std::move(declared.series);
    // A series that is added during a run has no earlier values.
    incoming_->values.resize(incoming_->series.size(), std::vector(incoming_->abscissae.size(), qQNaN()));
}

void Runner::take(worker::Sample& sample) {
    if (sample.values.size() != incoming_->values.size()) return;
    incoming_->abscissae.push_back(sample.abscissa);
    for (std::size_t i = 0; i < sample.values.size(); ++i) incoming_->values[i].push_back(sample.values[i]);
}

void Runner::take(worker::SceneDeclared& declared) {
    incoming_->scene = std::move(declared.scene);
}

void Runner::take(worker::FrameReady& /*frame*/) {
    if (state_ == State::Preparing) {
        shown_ = incoming_;
        emit recordingReplaced();
        enter(State::Running);
    }
    emit frameArrived();
}

void Runner::take(worker::Finished& finished) {
    result_ = std::move(finished.result);
    inputWasBad_ = finished.outcome == worker::Outcome::BadInput;
    switch (finished.outcome) {
        case worker::Outcome::Done:
            return enter(State::Done);
        case worker::Outcome::Stopped:
            return enter(State::Stopped);
        case worker::Outcome::DeviceLost:
            return fail(deviceInUse_, toQt(finished.message), kRestartRemedy);
        case worker::Outcome::BadInput:
        case worker::Outcome::Failed:
            return fail(job_.kind, toQt(finished.message), "");
    }
}

void Runner::sendToJob(const worker::Command& command) {
    if (isActive() && worker_ != nullptr) worker_->send(command);
}

void Runner::submitJob() {
    launchWorker();
    incoming_ = std::make_shared<Recording>();
    incoming_->frames = std::make_shared<FrameCache>(cache_);
    worker_->startJob(job_, incoming_->frames);
}

void Runner::abandonWorker() {
    if (worker_ != nullptr) std::exchange(worker_, nullptr)->abandon();
    workerLostDevice_ = false;
    patience_.stop();
}

void Runner::onWorkerEnded(const QString& cause) {
    const bool expected = workerLostDevice_;
    abandonWorker();
    if (expected) {
        emit logged({Level::Info, "worker", cause.toStdString(), ""});
        carryOnWithoutWorker();  // it may have been the job before this one that lost the device
    } else if (isActive() || kinds_.empty()) {
        fail("worker", cause, shown_ ? kRestartRemedy : "Reset tries again.");
    } else {
        emit logged({Level::Error, "worker", cause.toStdString(), "The next run starts a fresh worker."});
    }
}

void Runner::onWorkerDeaf() {
    emit logged({Level::Info, "worker", "The worker was too busy to stop, so it was ended.", ""});
    abandonWorker();
    carryOnWithoutWorker();
}

void Runner::carryOnWithoutWorker() {
    if (stopping_ && isActive()) {
        enter(State::Stopped);
    } else if (state_ == State::Preparing) {
        submitJob();
    }
}

void Runner::enter(State state) {
    state_ = state;
    emit stateChanged();
}

void Runner::fail(const std::string& source, const QString& cause, const std::string& remedy) {
    failure_ = cause;
    emit logged({Level::Error, source, cause.toStdString(), remedy});
    enter(State::Failed);
}

}  // namespace weft::ui
