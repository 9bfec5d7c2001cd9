#pragma once

#include <QThreadPool>
#include <QTimer>
#include <functional>

#include "core/experiment/kind.hpp"
#include "core/project/inputs.hpp"
#include "ui/session/project_model.hpp"
#include "ui/session/recovery.hpp"
#include "ui/session/session_options.hpp"

namespace weft::ui {

/// The open project's place on disk: opening, saving and autosaving. It writes on a thread of its own.
class ProjectStore : public QObject {
    Q_OBJECT

public:
    /// `kinds` may fill later. All three must outlive it.
    ProjectStore(ProjectModel& model, const std::vector<KindDescription>& kinds,
                 const SessionOptions& options);
    /// Waits for what is being written. An autosave stays unless `discardAutosave` was called.
    ~ProjectStore() override;

    /// These three drop the open project. If they throw BadInput, nothing has changed.
    void startNew(Project project = {});
    void open(const QString& file);
    void recover(RecoverySlot& slot);

    /// Returns at once; `saveEnded` follows.
    void save(const QString& file);
    /// For when the user has chosen to lose the changes.
    void discardAutosave();

    /// Adds the window's camera and layout to a project that is about to be written.
    std::function<void(Project&)> addView;

    /// Empty for an untitled project.
    [[nodiscard]] const QString& file() const { return home_.file; }
    [[nodiscard]] QString title() const;
    [[nodiscard]] bool isModified() const { return saved_ != model_.revision(); }
    /// Whether it is more than an experiment that was merely looked at.
    [[nodiscard]] bool holdsWork() const;
    [[nodiscard]] bool isSaving() const { return savesPending_ > 0; }
    /// Whether something else has written the project's file since it was read or saved here.
    [[nodiscard]] bool wasChangedOnDisk() const;

signals:
    /// Its file, or whether it is modified or being saved.
    void stateChanged();
    /// `failure` is empty if the project was saved.
    void saveEnded(const QString& failure, const QStringList& warnings);
    void logged(const weft::Diagnostic& diagnostic);

private:
    struct Outcome {
        QStringList warnings;
        QString failure;
        qint64 milliseconds = 0;
    };

    void adopt(Project project, ProjectHome home);
    void followChange();
    void autosave();
    /// `then` is called on this thread, unless another project has been opened by then.
    void write(const QString& file, std::function<void(const Outcome&)> then);

    ProjectModel& model_;
    const std::vector<KindDescription>& kinds_;
    const SessionOptions& options_;
    ProjectHome home_;
    std::optional<ProjectModel::Revision> saved_ = ProjectModel::Revision{};  ///< none after a recovery
    std::uint64_t generation_ = 0;  ///< counts the projects that have been open
    int savesPending_ = 0;
    std::shared_ptr<RecoverySlot> slot_;        ///< once it has an autosave; shared with the writing thread
    std::shared_ptr<InputMemory> inputMemory_;  ///< used by the writing thread alone
    QTimer autosaveDelay_;
    QThreadPool writer_;
};

}  // namespace weft::ui
