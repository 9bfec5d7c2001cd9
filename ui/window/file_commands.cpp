#include "ui/window/file_commands.hpp"

#include <QEventLoop>
#include <QFileDialog>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QToolBar>

#include "core/experiment/parameter_path.hpp"
#include "core/project/project_file.hpp"
#include "ui/common/dialogs.hpp"
#include "ui/common/text.hpp"
#include "ui/session/experiment_export.hpp"
#include "ui/session/session.hpp"
#include "ui/window/actions.hpp"

namespace weft::ui {
namespace {

constexpr const char* kTablePatterns = "*.csv *.tsv *.txt *.dat";
constexpr int kQuietWaitMs = 400;
constexpr int kMostWarnings = 5;  // the log has them all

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

int ask(QWidget& window, const QString& question, QMessageBox::StandardButtons answers) {
    QMessageBox box(QMessageBox::Question, "Weft", question, answers, &window);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

}  // namespace

FileCommands::FileCommands(Session& session, QWidget& window, RecentFiles recent, QMenu& menu,
                           QToolBar& toolBar)
    : QObject(&window), session_(session), window_(window), recent_(std::move(recent)) {
    addOpenCommands(menu, toolBar);
    menu.addSeparator();
    toolBar.addAction(addCommand(menu, {"save", "&Save", QKeySequence::Save, Icon::Save, "Save the project"},
                                 [this] { save(); }));
    addCommand(menu, {"saveAs", "Save &As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { saveAs(); });
    menu.addSeparator();
    toolBar.addAction(addCommand(
        menu,
        {"importData", "&Import Data…", Qt::CTRL | Qt::Key_I, Icon::Import,
         "Add a measurement from a CSV file"},
        [this] {
            chooseFiles("Import Data", {QString("Tables (%1)").arg(kTablePatterns), "All files (*)"},
                        &FileCommands::importTable);
        }));

    connect(&session, &Session::refused, this, &FileCommands::complain);
    connect(&session.opener(), &Opener::decimalMarkNeeded, this, &FileCommands::askForDecimalMark);
    connect(&session.store(), &ProjectStore::saveEnded, this,
            [this](const QString& failure, const QStringList& warnings) {
                if (!warnings.isEmpty())
                    complain("The project was saved, but:\n\n" + warnings.mid(0, kMostWarnings).join('\n'));
                if (failure.isEmpty()) return;
                session_.log({Level::Error, "project", "Cannot save: " + failure.toStdString(), ""});
                complain("The project was not saved: " + failure +
                         "\n\nYour work is still open, and any earlier file is whole.");
            });
    connect(&session.store(), &ProjectStore::stateChanged, this, [this] {
        const QString& file = session_.store().file();
        if (std::exchange(listed_, file) == file || file.isEmpty()) return;
        recent_.add(file);
        rememberFolderOf(file);
    });
}

void FileCommands::openAll(QStringList files) {
    emit aboutToSave();
    // Projects first, so that the rest is added to them.
    const auto others = std::stable_partition(
        files.begin(), files.end(), [](const QString& file) { return isProjectFile(toPath(file)); });
    if (others - files.begin() > 1) return complain("A window holds one project. Open them one at a time.");
    if (others != files.begin() && !mayDiscardChanges()) return;
    for (qsizetype index = 0; index < files.size(); ++index) {
        rememberFolderOf(files[index]);
        session_.opener().openFile(files[index], index > 0);
    }
}

void FileCommands::chooseFileToOpen() {
    const QString meshes = meshPatterns(session_.runner().kinds());
    chooseFiles(
        "Open",
        {QString("All that Weft opens (*.weft *.json %1 %2)").arg(meshes, kTablePatterns),
         "Projects (*.weft)", "Experiments (*.json)", QString("Meshes (%1)").arg(meshes), "All files (*)"},
        &FileCommands::open);
}

void FileCommands::chooseFileForExperiment() {
    emit aboutToSave();
    const Document& document = session_.document();
    QFileDialog* dialog =
        makeSaveDialog(window_, "Export Experiment", {"Experiment (*.json)"}, document.title());
    const auto write = [this, kind = document.kind(), entry = document.entry()](const QString& file) {
        try {
            exportExperiment(toPath(file), kind, entry);
            session_.log({Level::Info, "file", "Exported the experiment to " + file.toStdString(), ""});
        } catch (const std::exception& error) {
            complain("Cannot export: " + toQt(error.what()));
        }
    };
    connect(dialog, &QFileDialog::fileSelected, this, write, Qt::QueuedConnection);
    dialog->open();
}

bool FileCommands::mayDiscardChanges() {
    emit aboutToSave();
    ProjectStore& store = session_.store();
    session_.keeper().rescue();
    waitForSaving();
    while (!silent_ && store.isModified()) {
        const int answer = ask(window_, QString("Save the changes to %1?").arg(store.title()),
                               QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
        if (answer == QMessageBox::Discard) return true;
        bool saved = false;
        const auto note = connect(&store, &ProjectStore::saveEnded, this,
                                  [&saved](const QString& failure) { saved = failure.isEmpty(); });
        if (answer == QMessageBox::Save && save()) waitForSaving();
        disconnect(note);
        if (!saved) return false;
    }  // again only if a run ended meanwhile
    return true;
}

void FileCommands::addOpenCommands(QMenu& menu, QToolBar& toolBar) {
    toolBar.addAction(addCommand(menu, {"new", "&New Project", QKeySequence::New, Icon::New}, [this] {
        if (mayDiscardChanges()) session_.store().startNew();
    }));
    toolBar.addAction(addCommand(
        menu,
        {"open", "&Open…", QKeySequence::Open, Icon::Open, "Open a project, or add an experiment or a mesh"},
        [this] { chooseFileToOpen(); }));
    QMenu* recentMenu = menu.addMenu("Open &Recent");
    recentMenu->setObjectName("recent");
    connect(recentMenu, &QMenu::aboutToShow, this, [this, recentMenu] { fillRecent(*recentMenu); });
}

void FileCommands::fillRecent(QMenu& menu) {
    menu.clear();
    const QStringList files = recent_.list();
    for (const QString& file : files) {
        menu.addAction(QDir::toNativeSeparators(file).replace('&', "&&"), this, [this, file] { open(file); });
    }
    menu.addSeparator();
    menu.addAction("&Clear the List", this, [this] { recent_.clear(); })->setEnabled(!files.isEmpty());
}

void FileCommands::chooseFiles(const QString& title, const QStringList& filters,
                               void (FileCommands::*take)(const QString&)) {
    auto* dialog = new QFileDialog(&window_, title, lastFolder());
    dialog->setNameFilters(filters);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, take, Qt::QueuedConnection);
    dialog->open();
}

void FileCommands::importTable(const QString& file) {
    rememberFolderOf(file);
    session_.opener().importTable(file);
}

void FileCommands::askForDecimalMark(const QString& file, const QString& reason) {
    if (silent_) return emit session_.refused(reason);
    auto* box = new QMessageBox(QMessageBox::Question, "Weft", reason, QMessageBox::Cancel, &window_);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, DecimalMark mark) {
        connect(box->addButton(text, QMessageBox::AcceptRole), &QPushButton::clicked, this,
                [this, file, mark] { session_.opener().importTable(file, mark); });
    };
    offer("Decimal &Point", DecimalMark::Point);
    offer("Decimal Co&mma", DecimalMark::Comma);
    box->open();
}

bool FileCommands::save() {
    emit aboutToSave();
    ProjectStore& store = session_.store();
    waitForSaving();  // an earlier save may be about to give the project its file
    if (store.file().isEmpty()) return saveAs();
    if (store.wasChangedOnDisk()) {
        const int answer = ask(window_,
                               store.title() +
                                   " has been changed by something else since it was opened here. "
                                   "Replace it? No saves under another name.",
                               QMessageBox::Yes | QMessageBox::No | QMessageBox::Cancel);
        if (answer != QMessageBox::Yes) return answer == QMessageBox::No && saveAs();
    }
    store.save(store.file());
    return true;
}

bool FileCommands::saveAs() {
    emit aboutToSave();
    ProjectStore& store = session_.store();
    const QString name = store.file().isEmpty() ? store.title() : QFileInfo(store.file()).completeBaseName();
    QFileDialog* dialog = makeSaveDialog(window_, "Save Project", {"Weft project (*.weft)"}, name);
    QString chosen;
    connect(dialog, &QFileDialog::fileSelected, this, [&chosen](const QString& file) { chosen = file; });
    dialog->exec();
    if (chosen.isEmpty()) return false;
    // The dialog takes the end of a name such as "bending 0.5" for a suffix.
    if (!chosen.endsWith(".weft", Qt::CaseInsensitive)) {
        chosen += ".weft";
        if (QFileInfo::exists(chosen) && ask(window_, chosen + " exists. Replace it?",
                                             QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes) {
            return false;
        }
    }
    store.save(chosen);
    return true;
}

void FileCommands::waitForSaving() {
    ProjectStore& store = session_.store();
    if (!store.isSaving()) return;
    QProgressDialog waiting("Saving the project…", {}, 0, 0, &window_);
    QTimer::singleShot(kQuietWaitMs, &waiting, &QWidget::show);
    QEventLoop loop;
    connect(&store, &ProjectStore::saveEnded, &loop, &QEventLoop::quit);
    while (store.isSaving()) loop.exec(QEventLoop::ExcludeUserInputEvents);
}

void FileCommands::complain(const QString& message) {
    if (!silent_) showError(window_, message);
}

}  // namespace weft::ui
