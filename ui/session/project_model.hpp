#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>

#include "core/project/project.hpp"

namespace weft::ui {

/// The open project. Every edit goes through it, and so can be undone.
class ProjectModel : public QObject {
    Q_OBJECT

public:
    /// What has changed.
    enum class Part { Experiments, Runs, Datasets, Plots, Exports, Notes };

    /// Two moments with the same revision have the same contents.
    struct Revision {
        std::uint64_t edited = 0;
        std::uint64_t unasked = 0;  ///< counts `putUnasked`

        bool operator==(const Revision&) const = default;
    };

    ProjectModel();

    [[nodiscard]] const Project& project() const { return project_; }
    /// Forgets the history.
    void replace(Project project);

    /// Replaces the item with the same id, or else adds it. `action` names the edit in the menu. Edits of one
    /// item in a row with the same `gesture`, unless that is empty, are undone as one.
    template <class Item>
    void put(const QString& action, Item item, const QString& gesture = {});
    template <class Item>
    void remove(const QString& action, const std::string& id);
    /// Like `put`, for what happens by itself: it leaves the history alone, so that Redo is never lost to it.
    template <class Item>
    void putUnasked(Item item, bool countsAsChange = true);
    void setNotes(std::string notes);
    /// The edits that `edits` makes are undone as one.
    void together(const QString& action, const std::function<void()>& edits);

    /// These two are saved, but are no edits.
    void setCurrentExperiment(std::string id) { project_.currentExperiment = std::move(id); }
    void setShownRuns(std::vector<std::string> ids) { project_.shownRuns = std::move(ids); }

    /// Such as "run-7". No item has it, and none will through Undo.
    std::string newId(const std::string& prefix);
    QUndoStack& history() { return history_; }
    [[nodiscard]] Revision revision() const { return {edited_, unasked_}; }

signals:
    void replaced();
    void changed(weft::ui::ProjectModel::Part part);

private:
    class Change;
    using Step = std::function<void()>;

    void push(const QString& action, Part part, QString gesture, Step forward, Step back);

    Project project_;
    QUndoStack history_;
    std::uint64_t lastId_ = 0;
    std::uint64_t lastRevision_ = 0;
    std::uint64_t edited_ = 0;
    std::uint64_t unasked_ = 0;
};

}  // namespace weft::ui
