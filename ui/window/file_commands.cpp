#include "ui/window/file_commands.hpp"

#include <QFileDialog>
#include <QMessageBox>
#include <QToolBar>

#include "core/experiment/parameter_path.hpp"
#include "core/mesh/write_mesh.hpp"
#include "ui/common/dialogs.hpp"
#include "ui/common/text.hpp"
#include "ui/session/session.hpp"
#include "ui/window/actions.hpp"

namespace weft::ui {
namespace {

QString meshPatterns(const std::vector<KindDescription>& kinds) {
    QStringList patterns;
    for (const KindDescription& kind : kinds) {
        const Parameter* mesh = declarationAt(kind.parameters, kind.meshParameter);
        if (mesh == nullptr) continue;
        for (const std::string& extension : mesh->choices) patterns << "*." + toQt(extension);
    }
    patterns.removeDuplicates();
    return patterns.join(' ');
}

}  // namespace

FileCommands::FileCommands(Session& session, QWidget& window, QMenu& menu, QToolBar& toolBar)
    : QObject(&window), session_(session), window_(window) {
    QAction* openAction =
        addCommand(menu, {"open", "&Open…", QKeySequence::Open, Icon::Open, "Open an experiment or a mesh"},
                   [this] { chooseFileToOpen(); });
    QAction* saveAction = addCommand(
        menu, {"save", "&Save", QKeySequence::Save, Icon::Save, "Save the experiment as JSON"}, [this] {
            const QString file = session_.document().file();
            if (file.isEmpty()) return chooseFileToSave();
            save(file);
        });
    QAction* saveAsAction = addCommand(menu, {"saveAs", "Save &As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                                       [this] { chooseFileToSave(); });
    menu.addSeparator();
    QAction* exportAction = addCommand(menu,
                                       {"export", "&Export Frame…", Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                                        Icon::Export, "Write the shown frame as OBJ or PLY"},
                                       [this] { chooseFileToExport(); });
    toolBar.addActions({openAction, saveAction, exportAction});

    const auto enable = [this, saveAction, saveAsAction, exportAction] {
        saveAction->setEnabled(!session_.document().isEmpty());
        saveAsAction->setEnabled(!session_.document().isEmpty());
        exportAction->setEnabled(session_.runner().recording() != nullptr);
    };
    enable();
    connect(&session.runner(), &Runner::recordingReplaced, this, enable);
    connect(&session.document(), &Document::replaced, this, enable);
    connect(&session.document(), &Document::replaced, this, [this] {
        if (!session_.document().file().isEmpty()) rememberFolderOf(session_.document().file());
    });
    connect(&session, &Session::refused, this, &FileCommands::showError);
}

void FileCommands::open(const QString& file) {
    if (!mayDiscardChanges()) return;
    rememberFolderOf(file);
    session_.openFile(file);
}

bool FileCommands::mayDiscardChanges() {
    emit aboutToSave();
    const Document& document = session_.document();
    if (silent_ || document.file().isEmpty() || !document.isModified()) return true;
    QMessageBox question(QMessageBox::Question, "Weft",
                         QString("Save the changes to %1?").arg(document.title()),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    question.setTextFormat(Qt::PlainText);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(document.file()));
}

void FileCommands::chooseFileToOpen() {
    auto* dialog = new QFileDialog(&window_, "Open", lastFolder());
    const QString meshes = meshPatterns(session_.runner().kinds());
    dialog->setNameFilters({QString("Experiments and meshes (*.json %1)").arg(meshes), "Experiments (*.json)",
                            QString("Meshes (%1)").arg(meshes), "All files (*)"});
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, &FileCommands::open, Qt::QueuedConnection);
    dialog->open();
}

void FileCommands::chooseFileToSave() {
    QFileDialog* dialog = makeSaveDialog(window_, "Save Experiment", {"Experiment (*.json)"},
                                         QFileInfo(session_.document().title()).completeBaseName());
    connect(dialog, &QFileDialog::fileSelected, this, &FileCommands::save, Qt::QueuedConnection);
    dialog->open();
}

void FileCommands::chooseFileToExport() {
    // What is exported is the frame on show now, not the one when the dialog closes.
    const auto recording = session_.runner().recording();
    const auto frame = session_.player().frame();
    if (!frame) return;
    const QString name = QString("%1-%2").arg(QFileInfo(session_.document().title()).completeBaseName(),
                                              QString::number(frame->index).rightJustified(5, '0'));
    QFileDialog* dialog =
        makeSaveDialog(window_, "Export Frame", {"Wavefront OBJ (*.obj)", "Stanford PLY (*.ply)"}, name);
    const auto write = [this, recording, frame](const QString& file) {
        const QString suffix = QFileInfo(file).suffix().toLower();
        attempt(QString("Exported frame %1 to ").arg(frame->index) + file, "Cannot export: ", [&] {
            if (suffix != "obj" && suffix != "ply")
                throw std::runtime_error("the name must end in .obj or .ply");
            writeMesh(toPath(file), suffix == "ply" ? MeshFormat::Ply : MeshFormat::Obj, frame->positions,
                      recording->scene.triangles);
        });
    };
    connect(dialog, &QFileDialog::fileSelected, this, write, Qt::QueuedConnection);
    dialog->open();
}

bool FileCommands::save(const QString& file) {
    emit aboutToSave();
    return attempt("Saved " + file, "Cannot save: ", [&] { session_.document().save(file); });
}

bool FileCommands::attempt(const QString& done, const QString& failed, const std::function<void()>& write) {
    try {
        write();
        session_.log({Level::Info, "file", done.toStdString(), ""});
        return true;
    } catch (const std::exception& error) {
        session_.log({Level::Error, "file", failed.toStdString() + error.what(), ""});
        showError(failed + toQt(error.what()));
        return false;
    }
}

void FileCommands::showError(const QString& message) {
    if (!silent_) ui::showError(window_, message);
}

}  // namespace weft::ui
