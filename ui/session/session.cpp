#include "ui/session/session.hpp"

#include <QDir>
#include <QFileInfo>
#include <algorithm>

#include "core/experiment/cpu_info.hpp"
#include "core/experiment/example_size.hpp"
#include "core/experiment/parameter_path.hpp"
#include "core/experiment/parameter_text.hpp"
#include "core/experiment/resolve.hpp"
#include "core/io/errors.hpp"
#include "core/mesh/read_mesh.hpp"
#include "ui/common/text.hpp"

namespace weft::ui {
namespace {

constexpr int kRestartDelayMs = 250;  // a burst of edits restarts the run once

void applySetting(const KindDescription& kind, Json& parameters, const QString& setting) {
    if (!setting.contains('=')) throw BadInput("--set needs NAME=VALUE, not " + setting.toStdString());
    const std::string path = setting.section('=', 0, 0).toStdString();
    const std::string value = setting.section('=', 1).toStdString();
    setParameter(kind.parameters, parameters, path, readSetting(kind.parameters, path, value));
}

/// Empty if the mesh can be read.
QString problemWithMesh(const QString& file) {
    try {
        readMesh(toPath(file));
        return {};
    } catch (const std::exception& error) {
        return toQt(error.what());
    }
}

}  // namespace

Session::Session(SessionOptions options)
    : options_(std::move(options)), runner_(options_.workerProgram, options_.cache), player_(runner_) {
    restartDelay_.setSingleShot(true);
    restartDelay_.setInterval(kRestartDelayMs);
    connect(&restartDelay_, &QTimer::timeout, this, &Session::reset);
    connect(&player_, &Player::restartWanted, this, &Session::reset);
    connect(&player_, &Player::logged, this, &Session::logged);
    connect(&runner_, &Runner::logged, this, &Session::logged);
    connect(&runner_, &Runner::kindsArrived, this, &Session::openFirst);
    connect(&runner_, &Runner::surveyArrived, this, &Session::takeSurvey);
    connect(&document_, &Document::edited, this, &Session::followEdit);
    runner_.setDevice(options_.device.toStdString());
    runner_.launchWorker();
}

void Session::openExample(const KindDescription& kind, const Example& example) {
    const std::uint64_t opening = ++openings_;
    if (!survey_ && runner_.device() != "cpu") {
        afterSurvey_ = [this, &kind, &example, opening] {
            if (opening == openings_) openExample(kind, example);
        };
        return runner_.surveyDevices();
    }
    const DeviceInfo device = survey_ ? expectedDevice(*survey_, runner_.device()) : cpuInfo();
    adopt({kind.name, fittedParameters(kind, example, device), toPath(QDir::currentPath())},
          titleOf(example.name), {}, &example);
}

void Session::openFile(const QString& file) {
    if (runner_.kinds().empty()) {
        options_.file = file;
        runner_.launchWorker();
        return;
    }
    ++openings_;
    const QFileInfo info(file);
    if (info.suffix().toLower() == "json") {
        openExperiment(info.absoluteFilePath());
    } else {
        openMesh(info.absoluteFilePath());
    }
}

void Session::reset() {
    restartDelay_.stop();
    if (document_.isEmpty()) {
        runner_.launchWorker();
    } else if (const auto& resolved = document_.resolved()) {
        running_ = *resolved;
        runner_.start(document_.experiment(), player_.isPausedByUser());
    } else {
        log({Level::Warning, "parameters", "The run cannot start: " + document_.problem().toStdString(),
             "Correct the marked value."});
    }
}

void Session::chooseDevice(const QString& device) {
    runner_.setDevice(device.toStdString());
    const bool untouched =
        example_ != nullptr && !hasSettings_ && !document_.isModified() && document_.file().isEmpty();
    if (untouched) return openExample(*findNamed(runner_.kinds(), document_.kind().name), *example_);
    reset();
}

void Session::setCheckEachLaunch(bool check) {
    runner_.setCheckEachLaunch(check);
    reset();
}

void Session::openFirst() {
    if (options_.file.isEmpty()) {
        openExampleNamed(options_.example.toStdString());
    } else {
        openFile(options_.file);
    }
    runner_.surveyDevices();
}

void Session::openExampleNamed(const std::string& name) {
    std::vector<std::string> names;
    for (const KindDescription& kind : runner_.kinds()) {
        for (const Example& example : kind.examples) {
            if (name.empty() || example.name == name) return openExample(kind, example);
            names.push_back(example.name);
        }
    }
    if (!name.empty()) refuse(toQt(name), "there is no such example; " + toQt(suggestion(name, names)));
}

void Session::takeSurvey(const DeviceSurvey& survey) {
    survey_ = survey;
    if (const auto waiting = std::exchange(afterSurvey_, nullptr)) waiting();
}

void Session::openExperiment(const QString& file) {
    try {
        adopt(readExperiment(toPath(file)), QFileInfo(file).fileName(), file);
    } catch (const std::exception& error) {
        refuse(QFileInfo(file).fileName(), toQt(error.what()));
    }
}

void Session::openMesh(const QString& file) {
    const QFileInfo info(file);
    const auto& kinds = runner_.kinds();
    const auto kind = std::find_if(kinds.begin(), kinds.end(),
                                   [](const KindDescription& each) { return !each.meshParameter.empty(); });
    if (kind == kinds.end()) return refuse(info.fileName(), "the worker has no experiment that takes a mesh");
    Experiment experiment{kind->name, kind->meshExample, toPath(info.absolutePath())};
    setParameter(kind->parameters, experiment.parameters, kind->meshParameter, info.fileName().toStdString());

    // A trial reading spares the current run if the file is bad. It takes seconds for a large mesh.
    meshReader_.start([this, file, experiment, name = info.fileName(), opening = openings_] {
        QMetaObject::invokeMethod(this, [this, experiment, name, opening, problem = problemWithMesh(file)] {
            if (!problem.isEmpty()) return refuse(name, problem);
            if (opening == openings_) adopt(experiment, name, {});
        });
    });
}

void Session::adopt(Experiment experiment, const QString& title, const QString& file,
                    const Example* example) {
    const bool hasSettings = !options_.settings.isEmpty();
    const KindDescription* kind = findNamed(runner_.kinds(), experiment.kind);
    try {
        if (kind == nullptr) {
            throw BadInput("unknown kind " + experiment.kind + "; " +
                           suggestion(experiment.kind, namesOf(runner_.kinds())));
        }
        for (const QString& setting : std::exchange(options_.settings, {})) {
            applySetting(*kind, experiment.parameters, setting);
        }
        resolve(kind->parameters, experiment.parameters, experiment.base);
    } catch (const BadInput& error) {
        return refuse(title, toQt(error.what()));
    }
    example_ = example;
    hasSettings_ = hasSettings;
    document_.replace(*kind, std::move(experiment), title, file);
    runner_.dropRecording();
    reset();
    player_.play();
}

void Session::refuse(const QString& what, const QString& cause) {
    const QString reason = QString("Cannot open %1: %2").arg(what, cause);
    log({Level::Error, "file", reason.toStdString(), ""});
    emit refused(reason);
}

void Session::followEdit() {
    const auto& resolved = document_.resolved();
    if (!resolved || (*resolved == running_ && runner_.state() != Runner::State::Failed)) {
        restartDelay_.stop();
    } else if (runner_.isActive() && differOnlyInLive(document_.kind().parameters, running_, *resolved)) {
        restartDelay_.stop();
        running_ = *resolved;
        runner_.setParameters(document_.experiment().parameters);
    } else {
        restartDelay_.start();
    }
}

}  // namespace weft::ui
