#include "ui/session/recovery.hpp"

#include <QDir>
#include <QLockFile>
#include <QSettings>
#include <QUuid>

#include "core/io/errors.hpp"

namespace weft::ui {

ProjectHome ProjectHome::of(const QString& file) {
    return {file, QFileInfo(file).lastModified().toUTC()};
}

RecoverySlot::RecoverySlot(const QString& folder)
    : stem_(folder + '/' + QUuid::createUuid().toString(QUuid::Id128)) {}

RecoverySlot::RecoverySlot(RecoverySlot&&) noexcept = default;
RecoverySlot& RecoverySlot::operator=(RecoverySlot&&) noexcept = default;
RecoverySlot::~RecoverySlot() = default;

std::vector<RecoverySlot> RecoverySlot::claimAbandoned(const QString& folder) {
    std::vector<RecoverySlot> claimed;
    if (folder.isEmpty()) return claimed;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.weft"}, QDir::Files, QDir::Time)) {
        RecoverySlot slot(folder);
        slot.stem_ = folder + '/' + file.completeBaseName();
        if (slot.lock()) claimed.push_back(std::move(slot));
    }
    return claimed;
}

void RecoverySlot::prepare(const ProjectHome& home, const QString& title) {
    const QString folder = QFileInfo(stem_).path();
    if (!QDir().mkpath(folder) || !lock()) throw RunFailure("cannot write in " + folder.toStdString());
    QSettings note(noteFile(), QSettings::IniFormat);
    note.setValue("file", home.file);
    note.setValue("modified", home.modified.toString(Qt::ISODateWithMs));
    note.setValue("title", title);
}

void RecoverySlot::discard() {
    if (!lock_) return;
    QFile::remove(projectFile());
    QFile::remove(noteFile());
    lock_.reset();
}

ProjectHome RecoverySlot::home() const {
    const QSettings note(noteFile(), QSettings::IniFormat);
    return {note.value("file").toString(),
            QDateTime::fromString(note.value("modified").toString(), Qt::ISODateWithMs)};
}

QString RecoverySlot::title() const {
    return QSettings(noteFile(), QSettings::IniFormat).value("title", "Untitled").toString();
}

QDateTime RecoverySlot::written() const {
    return QFileInfo(projectFile()).lastModified();
}

bool RecoverySlot::lock() {
    if (lock_) return true;
    lock_ = std::make_unique<QLockFile>(stem_ + ".lock");
    lock_->setStaleLockTime(0);  // a lock is stale only once its process is gone
    if (!lock_->tryLock()) lock_.reset();
    return lock_ != nullptr;
}

}  // namespace weft::ui
