#pragma once

#include <QAbstractListModel>
#include <QTime>
#include <deque>

#include "core/experiment/diagnostic.hpp"

namespace weft::ui {

struct LogEntry {
    Diagnostic diagnostic;
    QTime time;  ///< of the latest repeat
    qint64 count = 1;
};

/// The latest diagnostics, oldest first. A repeat is counted, and moves its entry to the end.
class LogModel : public QAbstractListModel {
public:
    static constexpr int kCapacity = 500;

    using QAbstractListModel::QAbstractListModel;

    void add(const Diagnostic& diagnostic);
    void clear();

    [[nodiscard]] const LogEntry& entry(int row) const { return entries_[row]; }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    /// The display role is the whole entry as plain text.
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    void remove(int row);

    std::deque<LogEntry> entries_;
};

}  // namespace weft::ui
