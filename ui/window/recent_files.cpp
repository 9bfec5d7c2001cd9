#include "ui/window/recent_files.hpp"

#include <QSettings>

namespace weft::ui {
namespace {

constexpr const char* kKey = "files/recent";
constexpr qsizetype kMostFiles = 10;

}  // namespace

QStringList RecentFiles::list() const {
    if (settingsFile_.isEmpty()) return {};
    return QSettings(settingsFile_, QSettings::IniFormat).value(kKey).toStringList();
}

void RecentFiles::add(const QString& file) {
    QStringList files = QStringList{file} + list();
    files.removeDuplicates();
    store(files.mid(0, kMostFiles));
}

void RecentFiles::store(const QStringList& files) {
    if (!settingsFile_.isEmpty()) QSettings(settingsFile_, QSettings::IniFormat).setValue(kKey, files);
}

}  // namespace weft::ui
