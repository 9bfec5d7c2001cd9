#pragma once

#include <QTreeWidget>

namespace weft {
struct Run;
}

namespace weft::ui {

class Session;

/// The record of the run on show, or the parameters in which several differ.
class RecordPane : public QTreeWidget {
    Q_OBJECT

public:
    explicit RecordPane(Session& session);

    [[nodiscard]] QSize sizeHint() const override { return {320, 220}; }

private:
    void refresh();
    void showRecord(const Run& run);
    void showDifferences(const std::vector<const Run*>& runs);
    void showRemark(const QString& remark);

    Session& session_;
};

}  // namespace weft::ui
