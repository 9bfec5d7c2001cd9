#pragma once

#include <QDateTime>
#include <QString>
#include <memory>
#include <vector>

class QLockFile;

namespace weft::ui {

/// The file that a project belongs to, as it was when it was last read or written.
struct ProjectHome {
    QString file;  ///< empty for an untitled project
    QDateTime modified;

    static ProjectHome of(const QString& file);
};

/// The place of one project's autosave. It is a window's own for as long as that window holds its lock, so
/// one that can be claimed was left by a program that died.
class RecoverySlot {
public:
    /// A new one. Nothing is written before `prepare`.
    explicit RecoverySlot(const QString& folder);
    RecoverySlot(RecoverySlot&&) noexcept;
    RecoverySlot& operator=(RecoverySlot&&) noexcept;
    /// Leaves the files.
    ~RecoverySlot();

    /// Those that nobody holds, the newest first.
    static std::vector<RecoverySlot> claimAbandoned(const QString& folder);

    /// Comes before each writing of `projectFile`. Throws RunFailure.
    void prepare(const ProjectHome& home, const QString& title);
    void discard();

    [[nodiscard]] QString projectFile() const { return stem_ + ".weft"; }
    [[nodiscard]] ProjectHome home() const;
    [[nodiscard]] QString title() const;
    [[nodiscard]] QDateTime written() const;

private:
    bool lock();
    [[nodiscard]] QString noteFile() const { return stem_ + ".ini"; }

    QString stem_;
    std::unique_ptr<QLockFile> lock_;
};

}  // namespace weft::ui
