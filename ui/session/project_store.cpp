#include "ui/session/project_store.hpp"

#include <QElapsedTimer>
#include <QFileInfo>

#include "core/project/project_file.hpp"
#include "ui/common/text.hpp"

namespace weft::ui {
namespace {

constexpr int kRestPerAutosave = 10;  // a large project keeps the disk busy for a tenth of the time at most

}  // namespace

ProjectStore::ProjectStore(ProjectModel& model, const std::vector<KindDescription>& kinds,
                           const SessionOptions& options)
    : model_(model), kinds_(kinds), options_(options), inputMemory_(makeInputMemory()) {
    writer_.setMaxThreadCount(1);
    autosaveDelay_.setSingleShot(true);
    autosaveDelay_.setInterval(options.autosave.delayMs);
    connect(&autosaveDelay_, &QTimer::timeout, this, &ProjectStore::autosave);
    connect(&model, &ProjectModel::changed, this, &ProjectStore::followChange);
}

ProjectStore::~ProjectStore() {
    writer_.waitForDone();
}

void ProjectStore::startNew(Project project) {
    adopt(std::move(project), {});
}

void ProjectStore::open(const QString& file) {
    ProjectHome home = ProjectHome::of(file);
    adopt(openProject(toPath(file), options_.cache.inputsFolder()), std::move(home));
}

void ProjectStore::recover(RecoverySlot& slot) {
    adopt(openProject(toPath(slot.projectFile()), options_.cache.inputsFolder()), slot.home());
    slot_ = std::make_shared<RecoverySlot>(std::move(slot));
    saved_.reset();
    emit stateChanged();
}

void ProjectStore::save(const QString& file) {
    ++savesPending_;
    write(file, [this, file, revision = model_.revision()](const Outcome& outcome) {
        --savesPending_;
        for (const QString& warning : outcome.warnings)
            emit logged({Level::Warning, "project", warning.toStdString(), ""});
        if (outcome.failure.isEmpty()) {
            home_ = ProjectHome::of(QFileInfo(file).absoluteFilePath());
            saved_ = revision;
            emit logged({Level::Info, "project", "Saved " + file.toStdString(), ""});
        }
        followChange();
        emit saveEnded(outcome.failure, outcome.warnings);
    });
    emit stateChanged();
}

void ProjectStore::discardAutosave() {
    autosaveDelay_.stop();
    // After whatever is being written to it.
    if (slot_) writer_.start([slot = std::exchange(slot_, nullptr)] { slot->discard(); });
}

QString ProjectStore::title() const {
    if (!file().isEmpty()) return QFileInfo(file()).fileName();
    const std::vector<ProjectExperiment>& experiments = model_.project().experiments;
    return experiments.empty() ? "Untitled" : toQt(experiments.front().name);
}

bool ProjectStore::holdsWork() const {
    return !file().isEmpty() || isModified() || isSaving();
}

bool ProjectStore::wasChangedOnDisk() const {
    return QFileInfo::exists(file()) && ProjectHome::of(file()).modified != home_.modified;
}

void ProjectStore::adopt(Project project, ProjectHome home) {
    discardAutosave();
    ++generation_;
    inputMemory_ = makeInputMemory();
    savesPending_ = 0;
    home_ = std::move(home);
    model_.replace(std::move(project));
    saved_ = model_.revision();
    emit stateChanged();
}

void ProjectStore::followChange() {
    if (!isModified()) {
        discardAutosave();
    } else if (!autosaveDelay_.isActive() && !options_.autosave.folder.isEmpty()) {
        autosaveDelay_.start();
    }
    emit stateChanged();
}

void ProjectStore::autosave() {
    if (writer_.activeThreadCount() > 0) return autosaveDelay_.start();
    const auto warn = [this](const QString& cause) {
        emit logged(
            {Level::Warning, "project", "The autosave failed: " + cause.toStdString(), "Save the project."});
        autosaveDelay_.start();
    };
    try {
        if (!slot_) slot_ = std::make_shared<RecoverySlot>(options_.autosave.folder);
        slot_->prepare(home_, title());
    } catch (const std::runtime_error& error) {
        return warn(toQt(error.what()));
    }
    write(slot_->projectFile(), [this, warn](const Outcome& outcome) {
        autosaveDelay_.setInterval(
            std::max(options_.autosave.delayMs, kRestPerAutosave * static_cast<int>(outcome.milliseconds)));
        if (!outcome.failure.isEmpty() && isModified()) warn(outcome.failure);
    });
}

void ProjectStore::write(const QString& file, std::function<void(const Outcome&)> then) {
    Project project = model_.project();
    if (addView) addView(project);
    writer_.start([this, file, project = std::move(project), kinds = kinds_, then = std::move(then),
                   generation = generation_, memory = inputMemory_] {
        QElapsedTimer clock;
        clock.start();
        Outcome outcome;
        try {
            for (const std::string& warning : saveProject(toPath(file), project, kinds, memory.get()))
                outcome.warnings << toQt(warning);
        } catch (const std::exception& error) {
            outcome.failure = toQt(error.what());
        }
        outcome.milliseconds = clock.elapsed();
        QMetaObject::invokeMethod(this, [this, then, outcome, generation] {
            if (generation == generation_) then(outcome);
        });
    });
}

}  // namespace weft::ui
