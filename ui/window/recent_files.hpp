#pragma once

#include <QStringList>

namespace weft::ui {

/// The projects last opened or saved, the latest first, shared by a user's windows.
class RecentFiles {
public:
    /// They are kept in `settingsFile`, or nowhere if that is empty.
    explicit RecentFiles(QString settingsFile) : settingsFile_(std::move(settingsFile)) {}

    [[nodiscard]] QStringList list() const;
    void add(const QString& file);
    void clear() { store({}); }

private:
    void store(const QStringList& files);

    QString settingsFile_;
};

}  // namespace weft::ui
