#pragma once

#include <QObject>
#include <QThreadPool>
#include <deque>
#include <future>

#include "core/experiment/kind.hpp"
#include "core/project/project.hpp"

namespace weft::ui {

class ProjectModel;
class Runner;
struct Recording;

/// Puts the runner's jobs into the project as they end, and holds on to the frames of the latest few.
class RunKeeper : public QObject {
    Q_OBJECT

public:
    /// What a job is about to run.
    struct Launch {
        ProjectExperiment source;
        Json resolved;
        std::vector<Parameter> declared;
        std::string name;         ///< for the run; if empty, it is numbered after its experiment
        std::string framesFor;    ///< the id of the run whose frames it recomputes, if any
        bool evenIfSame = false;  ///< otherwise an exact repeat of a kept run only lends it its frames
    };

    /// The frames of earlier runs are let go once they take more than `cacheBytes` together.
    RunKeeper(ProjectModel& model, Runner& runner, std::int64_t cacheBytes);

    void begin(Launch launch);
    /// Keeps what a job has so far, if that took long. For when it is about to be abandoned.
    void rescue();
    /// Keeps a job that has ended as a run of its own, by an edit that can be undone. Returns the run's id.
    std::string keep();
    /// Whether the project holds all the frames at hand of that run, or just the last.
    void keepAnimation(const std::string& id, bool whole);

    /// The run that the runner's recording is kept as, or null.
    [[nodiscard]] const Run* recordedRun() const;
    /// That of the runner's job.
    [[nodiscard]] const ProjectExperiment& source() const { return launch_.source; }
    /// The run's, with the frames that the cache has of it.
    [[nodiscard]] std::shared_ptr<const Results> resultsOf(const Run& run) const;

signals:
    /// `slight`: it was not asked for, and can be made again in moments.
    void kept(bool slight);
    void logged(const weft::Diagnostic& diagnostic);

private:
    struct CachedFrames {
        std::string run;
        std::shared_ptr<const Results> results;
        std::int64_t bytes;
    };

    void keepUnasked();
    [[nodiscard]] Run makeRun() const;
    [[nodiscard]] const Run* findRepeated(const Run& run) const;
    void name(Run& run);
    void link(const Run& run);

    ProjectModel& model_;
    Runner& runner_;
    std::int64_t cacheBytes_;
    Launch launch_;
    std::shared_future<RunRecord> captured_;  ///< the parts of the record that are known at the start
    bool settled_ = true;                     ///< whether the job has been dealt with
    std::weak_ptr<const Recording> linked_;
    std::string linkedId_;
    std::deque<CachedFrames> cached_;  ///< the oldest first
    QThreadPool capturer_;
};

}  // namespace weft::ui
