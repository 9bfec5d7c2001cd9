#pragma once

#include <QByteArray>
#include <QString>
#include <string>

class QMainWindow;

namespace weft::ui {

/// Keeps the window's size and docks in the user's settings, and its docks in projects.
class WindowLayout {
public:
    /// With an empty `settingsFile`, nothing is read or written.
    WindowLayout(QMainWindow& window, QString settingsFile);

    /// Takes the layout as it is for the default, and then restores the user's.
    void load();
    void store() const;
    void reset();

    /// As a project holds it.
    [[nodiscard]] std::string text() const;
    /// Ignores what it cannot read.
    void restore(const std::string& text);

private:
    QMainWindow& window_;
    QString settingsFile_;
    QByteArray default_;
};

}  // namespace weft::ui
