#pragma once

#include <QObject>
#include <QString>
#include <optional>

#include "core/experiment/kind.hpp"
#include "core/project/project.hpp"

namespace weft::ui {

class ProjectModel;

/// The experiment of the project that is being worked on. It keeps invalid values too, so that nothing typed
/// is lost, and says what is wrong with them. An edit of another one, as by Undo, brings that one forward.
class Document : public QObject {
    Q_OBJECT

public:
    /// `kinds` may fill later, and must outlive it.
    Document(ProjectModel& model, const std::vector<KindDescription>& kinds);

    void choose(const std::string& id);
    /// Sets the value at a dotted path by the rules of `setParameter`; a null removes it.
    void edit(const std::string& path, Json value);

    [[nodiscard]] bool isEmpty() const { return entry_.id.empty(); }
    [[nodiscard]] const KindDescription& kind() const { return kind_; }
    [[nodiscard]] const ProjectExperiment& entry() const { return entry_; }
    [[nodiscard]] const Experiment& experiment() const { return entry_.experiment; }
    /// The parameters with defaults and presets filled in, whether valid or not.
    [[nodiscard]] const Json& shown() const { return shown_; }
    /// Nothing while there is a `problem`.
    [[nodiscard]] const std::optional<Json>& resolved() const { return resolved_; }
    [[nodiscard]] const QString& problem() const { return problem_; }
    [[nodiscard]] QString title() const;

signals:
    void replaced();
    /// Not `directly` if it was by Undo or the like.
    void edited(bool directly);

private:
    void followExperiments();
    void load(const std::string& id);
    void check();

    ProjectModel& model_;
    const std::vector<KindDescription>& kinds_;
    std::vector<ProjectExperiment> seen_;  ///< the project's, as they were before its latest change
    KindDescription kind_;
    ProjectExperiment entry_;
    Json shown_;
    std::optional<Json> resolved_;
    QString problem_;
    bool editing_ = false;
};

}  // namespace weft::ui
