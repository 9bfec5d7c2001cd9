#include "ui/window/window_layout.hpp"

#include <QMainWindow>
#include <QScreen>
#include <QSettings>

namespace weft::ui {
namespace {

constexpr QSize kPreferredSize{1480, 920};
/// Goes up when an earlier layout would leave docks in poor places.
constexpr int kLayoutVersion = 1;

}  // namespace

WindowLayout::WindowLayout(QMainWindow& window, QString settingsFile)
    : window_(window), settingsFile_(std::move(settingsFile)) {}

void WindowLayout::load() {
    window_.resize(kPreferredSize.boundedTo(window_.screen()->availableSize()));
    default_ = window_.saveState(kLayoutVersion);
    if (settingsFile_.isEmpty()) return;
    const QSettings settings(settingsFile_, QSettings::IniFormat);
    window_.restoreGeometry(settings.value("window/geometry").toByteArray());
    window_.restoreState(settings.value("window/layout").toByteArray(), kLayoutVersion);
}

void WindowLayout::store() const {
    if (settingsFile_.isEmpty()) return;
    QSettings settings(settingsFile_, QSettings::IniFormat);
    settings.setValue("window/geometry", window_.saveGeometry());
    settings.setValue("window/layout", window_.saveState(kLayoutVersion));
}

void WindowLayout::reset() {
    window_.restoreState(default_, kLayoutVersion);
}

std::string WindowLayout::text() const {
    return window_.saveState(kLayoutVersion).toBase64().toStdString();
}

void WindowLayout::restore(const std::string& text) {
    window_.restoreState(QByteArray::fromBase64(QByteArray::fromStdString(text)), kLayoutVersion);
}

}  // namespace weft::ui
