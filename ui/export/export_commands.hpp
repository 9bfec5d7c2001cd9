#pragma once

#include <QObject>
#include <functional>

#include "ui/export/picture_settings.hpp"

class QAction;
class QMenu;

namespace weft {
struct ExportOrder;
struct Run;
}  // namespace weft

namespace weft::ui {

class Exporter;
class Session;
class ViewPane;

/// The Export menu, with its dialogs.
class ExportCommands : public QObject {
public:
    ExportCommands(Session& session, ViewPane& view, QWidget& window, QMenu& exportMenu);

private:
    struct Offer;
    struct Request;

    void enableActions();
    void chooseFile(const Offer& offer);
    void chooseFolder(const QString& title, void (ExportCommands::*write)(const QString& folder));
    [[nodiscard]] PictureSettings suggestedSettings(bool forVideo) const;
    [[nodiscard]] Run runFor(const Request& request);
    void exportFile(const Request& request, const QString& file);
    void remember(ExportOrder order, const Run& run, bool overwrites);
    void exportTables(const QString& folder);
    void exportEverything(const QString& folder);
    void perform(const QString& folder, const std::function<void(Exporter&)>& work);

    Session& session_;
    ViewPane& view_;
    QWidget& window_;
    QList<QAction*> needFrames_;
    QAction* tables_;
    QAction* everything_;
    std::array<std::optional<PictureSettings>, 2> lastSettings_;  ///< of a picture, and of a video
    bool busy_ = false;
};

}  // namespace weft::ui
