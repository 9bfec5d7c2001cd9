#pragma once

#include <QTreeWidget>
#include <map>
#include <string>
#include <vector>

namespace weft {
struct Run;
}

namespace weft::ui {

class Session;

/// Lists the project's experiments with their runs, and its data. Picking runs puts them on show.
class ProjectTree : public QTreeWidget {
    Q_OBJECT

public:
    enum class Row { Heading, Experiment, Run, Job, Dataset };

    explicit ProjectTree(Session& session);

    /// Ids. The row that was picked last comes first.
    [[nodiscard]] std::vector<std::string> picked(Row sort) const;
    void renamePicked();

protected:
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    using Key = std::pair<Row, std::string>;

    void refresh();
    QTreeWidgetItem& place(const Key& key, QTreeWidgetItem& parent, const QString& name,
                           const QString& remark);
    void placeRuns();
    QTreeWidgetItem& parentFor(const std::string& experiment);
    [[nodiscard]] QString remarkOn(const Run& run) const;
    void markShown();
    void showPicked();
    void takeName(const QTreeWidgetItem& item);

    Session& session_;
    std::map<Key, QTreeWidgetItem*> rows_;
    std::map<Key, QTreeWidgetItem*> stale_;   ///< during a refresh: rows that have not been placed again
    std::map<QTreeWidgetItem*, int> placed_;  ///< during a refresh: how many children each row has got
    std::vector<std::string> marked_;         ///< the runs on show when the selection last followed them
    bool busy_ = false;                       ///< while it changes its own rows, or the show
};

}  // namespace weft::ui
