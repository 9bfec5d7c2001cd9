#pragma once

#include <QAction>
#include <QFloat16>  // or comparing Json meets it as an incomplete type
#include <QTemporaryDir>
#include <QTest>
#include <memory>

#include "ui/session/session.hpp"
#include "ui/viewport/viewport.hpp"
#include "ui/window/main_window.hpp"

// Waits for a condition, for longer than the slowest machine needs.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60'000)

namespace weft::ui::test {

/// A small sheet that hangs from two corners, for longer than any test lasts.
inline constexpr const char* kSheet = R"({"kind": "cloth", "duration": 600, "drag": 3, "self_contact": false,
    "cloths": [{"sheet": {"size": [1, 1], "vertices": [9, 9]}, "rotate": [90, 0, 0], "pins": [{"vertices": [72, 80]}]}]})";

/// The same, for a fifth of a second.
inline constexpr const char* kShortSheet = R"({"kind": "cloth", "duration": 0.2, "self_contact": false,
    "cloths": [{"sheet": {"size": [1, 1], "vertices": [9, 9]}, "pins": [{"vertices": [72, 80]}]}]})";

/// The real window on the real worker, with files and cache in a folder of its own. A test that derives from
/// it gets a fresh one from `launch`, and acts on it as a user would.
class Workbench : public QObject {
    Q_OBJECT

protected:
    /// Opens `experiment`, or the first example if it is empty. Returns once the window is on screen.
    void launch(const QByteArray& experiment = kSheet, SessionOptions options = {});
    /// Launches, and waits until the run is under way.
    void launchAndPlay(const QByteArray& experiment = kSheet, SessionOptions options = {});

    /// Ends the window without its say, as a crash does.
    void crash();

    QString writeFile(const QString& name, const QByteArray& content) const;
    [[nodiscard]] QString pathOf(const QString& name) const { return folder_->filePath(name); }

    /// Among the widgets on screen, or for other objects among all. Throws if there is none.
    template <class Object>
    Object& find(const QString& name = {}) const {
        for (Object* object : window_->findChildren<Object*>(name)) {
            const auto* widget = qobject_cast<QWidget*>(object);
            if (widget == nullptr || widget->isVisible()) return *object;
        }
        throw std::runtime_error("the window shows no " + name.toStdString());
    }
    void trigger(const QString& action) const { find<QAction>(action).trigger(); }
    void click(const QString& button) const;
    /// Replaces the text in one cell of a field, and presses Enter.
    void type(const QString& path, const QString& text, int cell = 0) const;
    void choose(const QString& widget, const QString& item) const;
    /// Answers the file dialog that an action opens.
    void triggerWithFile(const QString& action, const QString& file) const;
    /// Does something that opens a message box, clicks the button with that text, and returns the message.
    static QString answer(const QString& button, const std::function<void()>& cause);
    void drop(const QString& file, const QString& another = {}) const;
    /// Brings a tabbed dock to the front.
    void raise(const QString& dock) const;
    /// Clicks those rows of the project's tree, the first one last.
    void pick(const QStringList& names) const;
    void rename(const QString& name, const QString& newName) const;
    /// What the project's tree says beside that name.
    [[nodiscard]] QString remarkOn(const QString& name) const;
    /// The cells of the Record dock: a line for each row, with " | " between them.
    [[nodiscard]] QString recordText() const;
    /// Waits until the project has so many runs, and nothing is running.
    void awaitRuns(std::size_t count) const;
    void saveAs(const QString& file) const;
    [[nodiscard]] QString logText() const;
    /// As JSON text, from the resolved parameters; empty if there is no such value.
    [[nodiscard]] QString parameter(const char* path) const;

    [[nodiscard]] Session& session() const { return *session_; }
    [[nodiscard]] const Project& project() const { return session_->model().project(); }
    [[nodiscard]] Runner& runner() const { return session_->runner(); }
    [[nodiscard]] Player& player() const { return session_->player(); }
    [[nodiscard]] MainWindow& window() const { return *window_; }
    [[nodiscard]] Viewport& viewport() const { return *window_->viewport(); }
    [[nodiscard]] FrameSpan cached() const { return player().span().value_or(FrameSpan{}); }
    /// What the viewport has, or an empty frame.
    [[nodiscard]] Frame shown() const;
    [[nodiscard]] QPoint pixelOf(std::uint32_t vertex) const;

private slots:
    void init();
    void cleanup();

private:
    std::unique_ptr<QTemporaryDir> folder_;
    std::unique_ptr<Session> session_;
    std::unique_ptr<MainWindow> window_;
};

using SuiteMaker = std::unique_ptr<QObject> (*)();
/// Adds a class of tests to those that the program can run. Returns true, to initialise a constant.
bool registerSuite(const char* name, SuiteMaker make) noexcept;

template <class Suite>
bool registerSuite(const char* name) noexcept {
    return registerSuite(name, []() -> std::unique_ptr<QObject> { return std::make_unique<Suite>(); });
}

}  // namespace weft::ui::test
