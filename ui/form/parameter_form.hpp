#pragma once

#include <QWidget>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/experiment/parameter.hpp"

class QLabel;
class QScrollArea;
class QVBoxLayout;

namespace weft::ui {

class Document;
class Field;
class Section;

/// Edits a document through rows generated from its kind's declarations. It knows no parameter by name.
class ParameterForm : public QWidget {
public:
    explicit ParameterForm(Document& document);

    /// Marks the field whose dotted path is named in a run's complaint, and unfolds the way to it.
    void showRunProblem(const QString& message);
    /// Hands over text that is still being typed.
    void commitTyping();

    [[nodiscard]] QSize sizeHint() const override { return {340, 600}; }

private:
    /// Where in the parameters a set of rows stands.
    struct Place {
        std::string path;
        int depth = 0;
        bool live = false;

        [[nodiscard]] Place child(const std::string& name, bool isLive = false) const;
    };
    /// A field, and how to read what it shows from the document.
    struct Row {
        Field* field;
        std::function<Json()> read;
    };

    void refresh();
    void rebuild();
    void addMembers(QVBoxLayout& rows, const std::vector<Parameter>& members, const Place& place);
    void addParameter(QVBoxLayout& rows, const Parameter& parameter, const Place& parent);
    void addAlternatives(QVBoxLayout& rows, const std::vector<Parameter>& members, const Place& place);
    void addPresets(QVBoxLayout& rows, const Parameter& group, const Place& place);
    void addGroup(QVBoxLayout& rows, const Parameter& group, const Place& place);
    void addList(QVBoxLayout& rows, const Parameter& list, const Place& place);
    void addEntry(QVBoxLayout& rows, const Parameter& list, const Place& place, std::size_t index);
    void addRow(QVBoxLayout& rows, const Parameter& parameter, const std::string& path,
                std::function<Json()> read, std::function<void(Json)> commit);
    Section* addSection(QVBoxLayout& rows, const QString& title, const Place& place, bool unfoldedAtFirst,
                        std::function<void(QVBoxLayout&)> fill);
    [[nodiscard]] Json shownAt(const std::string& path) const;

    Document& document_;
    QLabel* notice_;
    QScrollArea* scroller_;
    std::vector<Row> rows_;
    std::vector<std::pair<QString, Section*>> sections_;  ///< by path; each after the one that holds it
    std::vector<std::pair<Section*, std::function<QString()>>> titles_;  ///< those that show values
    std::string structure_;                 ///< changes whenever other rows are needed
    std::map<std::string, bool> unfolded_;  ///< by path, where the user has chosen
};

}  // namespace weft::ui
