#pragma once

#include <malloc.h>

#include <QApplication>
#include <QDir>
#include <QPixmapCache>
#include <QWidget>

namespace weft::ui::test {

/// The processes that this one has started and not yet waited for.
inline QList<pid_t> childProcesses() {
    QList<pid_t> children;
    for (const QString& id : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        QFile stat("/proc/" + id + "/stat");
        if (!stat.open(QIODevice::ReadOnly)) continue;
        const qint64 parent = QString(stat.readAll()).section(") ", -1).section(' ', 1, 1).toLongLong();
        if (parent == QApplication::applicationPid()) children << id.toInt();
    }
    return children;
}

/// What this process holds, as Linux and Qt count it.
struct ResourceUse {
    qsizetype processes;
    qsizetype descriptors;
    qsizetype threads;
    qsizetype widgets;
    QStringList objects;  ///< the class of each that is under the window
    qsizetype heapKib;    ///< in use; the resident size would also count what the allocator keeps in store

    static ResourceUse measure(const QObject& window) {
        const auto entries = [](const char* folder) {
            return QDir(folder).entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot).size();
        };
        QStringList classes;
        for (const QObject* each : window.findChildren<QObject*>())
            classes << each->metaObject()->className();
        // A label makes its text objects once, whenever it first shows rich text.
        classes.removeIf(
            [](const QString& name) { return name.startsWith("QText") || name == "QWidgetTextControl"; });
        QWidgetList widgets = QApplication::allWidgets();
        // Qt makes one that stands for the desktop, whenever it first needs it.
        widgets.removeIf([](const QWidget* each) { return each->windowType() == Qt::Desktop; });
        QPixmapCache::clear();  // which is bounded, but takes minutes to fill
        const struct mallinfo2 heap = mallinfo2();
        return {childProcesses().size(),
                entries("/proc/self/fd"),
                entries("/proc/self/task"),
                widgets.size(),
                classes,
                static_cast<qsizetype>((heap.uordblks + heap.hblkhd) >> 10)};
    }

    [[nodiscard]] QStringList objectsBeyond(const ResourceUse& earlier) const {
        QStringList more = objects;
        for (const QString& each : earlier.objects) more.removeOne(each);
        return more;
    }

    [[nodiscard]] QString text() const {
        return QString("%1 processes, %2 descriptors, %3 threads, %4 widgets, %5 objects, %6 KiB")
            .arg(processes)
            .arg(descriptors)
            .arg(threads)
            .arg(widgets)
            .arg(objects.size())
            .arg(heapKib);
    }
};

}  // namespace weft::ui::test
