#pragma once

#include <QObject>
#include <QString>
#include <optional>

#include "core/experiment/experiment_file.hpp"
#include "core/experiment/kind.hpp"

namespace weft::ui {

/// The experiment being worked on. Every change to it goes through `edit`. It keeps invalid values too, so
/// that nothing typed is lost, and says what is wrong with them.
class Document : public QObject {
    Q_OBJECT

public:
    /// `file` is empty for an experiment that has never been saved.
    void replace(KindDescription kind, Experiment experiment, QString title, QString file = {});
    /// Sets the value at a dotted path by the rules of `setParameter`; a null removes it.
    void edit(const std::string& path, Json value);
    /// Paths inside the file are written relative to it. Throws BadInput if invalid, or RunFailure.
    void save(const QString& file);

    [[nodiscard]] bool isEmpty() const { return kind_.name.empty(); }
    [[nodiscard]] const KindDescription& kind() const { return kind_; }
    [[nodiscard]] const Experiment& experiment() const { return experiment_; }
    /// The parameters with defaults and presets filled in, whether valid or not.
    [[nodiscard]] const Json& shown() const { return shown_; }
    /// Nothing while there is a `problem`.
    [[nodiscard]] const std::optional<Json>& resolved() const { return resolved_; }
    [[nodiscard]] const QString& problem() const { return problem_; }

    [[nodiscard]] const QString& title() const { return title_; }
    [[nodiscard]] const QString& file() const { return file_; }
    [[nodiscard]] bool isModified() const { return experiment_.parameters != saved_; }

signals:
    void replaced();
    void edited();
    void saved();

private:
    void check();

    KindDescription kind_;
    Experiment experiment_;
    Json saved_ = Json::object();
    Json shown_;
    std::optional<Json> resolved_;
    QString problem_;
    QString title_;
    QString file_;
};

}  // namespace weft::ui
