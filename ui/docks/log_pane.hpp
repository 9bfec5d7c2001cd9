#pragma once

#include <QWidget>

#include "core/experiment/diagnostic.hpp"

class QListView;

namespace weft::ui {

class LogModel;

/// Shows the log, filtered by level and by text.
class LogPane : public QWidget {
public:
    LogPane();

    void add(const Diagnostic& diagnostic);

    [[nodiscard]] QSize sizeHint() const override { return {300, 380}; }

private:
    /// The selected entries, or else all that pass the filter.
    void copy() const;

    LogModel* model_;
    QListView* list_;
};

}  // namespace weft::ui
