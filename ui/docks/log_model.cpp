#include "ui/docks/log_model.hpp"

#include <algorithm>
#include <array>

#include "ui/common/text.hpp"

namespace weft::ui {

void LogModel::add(const Diagnostic& diagnostic) {
    LogEntry added{diagnostic, QTime::currentTime()};
    const auto earlier = std::find_if(entries_.begin(), entries_.end(), [&](const LogEntry& each) {
        return each.diagnostic.level == diagnostic.level && each.diagnostic.source == diagnostic.source &&
               each.diagnostic.message == diagnostic.message;
    });
    if (earlier != entries_.end()) {
        added.count += earlier->count;
        remove(static_cast<int>(earlier - entries_.begin()));
    } else if (rowCount({}) == kCapacity) {
        remove(0);
    }
    beginInsertRows({}, rowCount({}), rowCount({}));
    entries_.push_back(std::move(added));
    endInsertRows();
}

void LogModel::clear() {
    beginResetModel();
    entries_.clear();
    endResetModel();
}

int LogModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(entries_.size());
}

QVariant LogModel::data(const QModelIndex& index, int role) const {
    static constexpr std::array kLevels{"info", "warning", "error"};
    if (role != Qt::DisplayRole || !index.isValid()) return {};
    const auto& [diagnostic, time, count] = entry(index.row());
    QString text = QString("%1 %2 [%3] %4")
                       .arg(time.toString("HH:mm:ss"), kLevels[static_cast<int>(diagnostic.level)],
                            toQt(diagnostic.source), toQt(diagnostic.message));
    if (!diagnostic.remedy.empty()) text += ' ' + toQt(diagnostic.remedy);
    if (count > 1) text += QString(" (%1 times)").arg(count);
    return text;
}

void LogModel::remove(int row) {
    beginRemoveRows({}, row, row);
    entries_.erase(entries_.begin() + row);
    endRemoveRows();
}

}  // namespace weft::ui
