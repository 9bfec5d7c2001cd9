#pragma once

#include <QStringList>
#include <QThreadPool>
#include <QTimer>
#include <functional>

#include "ui/session/document.hpp"
#include "ui/session/player.hpp"
#include "ui/session/runner.hpp"

namespace weft::ui {

struct SessionOptions {
    QString workerProgram;
    CacheSettings cache;
    QString file;          ///< what to open first
    QString example;       ///< by name, if there is no file; if empty too, the first
    QStringList settings;  ///< NAME=VALUE, applied to what is opened first
    QString device = "auto";
};

/// All of the workbench but its widgets: opens experiments, and keeps the run in step with the document.
class Session : public QObject {
    Q_OBJECT

public:
    /// Launches the worker at once, so that it starts up while the window is built.
    explicit Session(SessionOptions options);

    /// Both are the runner's. The example is fitted to the chosen device, once the survey has told of that.
    void openExample(const KindDescription& kind, const Example& example);
    /// An experiment or a mesh. If it cannot be read, `refused` says why and nothing changes.
    void openFile(const QString& file);
    /// Runs the document from its start.
    void reset();
    /// An example that the user has not changed is fitted to it.
    void chooseDevice(const QString& device);
    void setCheckEachLaunch(bool check);
    void log(const Diagnostic& diagnostic) { emit logged(diagnostic); }

    /// What the document was made from, or null.
    [[nodiscard]] const Example* example() const { return example_; }
    Document& document() { return document_; }
    Runner& runner() { return runner_; }
    Player& player() { return player_; }

signals:
    void logged(const weft::Diagnostic& diagnostic);
    void refused(const QString& reason);

private:
    void openFirst();
    void openExampleNamed(const std::string& name);
    void takeSurvey(const DeviceSurvey& survey);
    void openExperiment(const QString& file);
    void openMesh(const QString& file);
    void adopt(Experiment experiment, const QString& title, const QString& file,
               const Example* example = nullptr);
    void refuse(const QString& what, const QString& cause);
    void followEdit();

    SessionOptions options_;
    Document document_;
    Runner runner_;
    Player player_;
    Json running_;  ///< the resolved parameters that the runner last got
    std::optional<DeviceSurvey> survey_;
    std::function<void()> afterSurvey_;
    const Example* example_ = nullptr;
    bool hasSettings_ = false;  ///< whether the options changed the document as it was opened
    QTimer restartDelay_;
    std::uint64_t openings_ =
        0;  ///< numbers the requests to open, so that a slow one cannot overtake a later
    QThreadPool meshReader_;
};

}  // namespace weft::ui
