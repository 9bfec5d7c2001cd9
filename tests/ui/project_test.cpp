#include <QDirIterator>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>

#include "core/project/project_file.hpp"
#include "tests/io/file_size_limit.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/common/text.hpp"

namespace weft::ui::test {

/// Saving, opening, undoing and recovering through the window.
class ProjectTest : public Workbench {
    Q_OBJECT

    [[nodiscard]] Project stored(const QString& name) const {
        return openProject(toPath(pathOf(name)), toPath(pathOf("unused")));
    }

    [[nodiscard]] QByteArray bytesOf(const QString& name) const {
        QFile file(pathOf(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    [[nodiscard]] QStringList allFiles() const {
        QStringList files;
        for (QDirIterator each(pathOf({}), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             each.hasNext();) {
            files << each.next();
        }
        files.sort();
        return files;
    }

    [[nodiscard]] qsizetype autosaveCount() const {
        return QDir(pathOf("autosave")).entryList({"*.weft"}).size();
    }

    void launchSaved(SessionOptions options = {}) {
        launch(kShortSheet, std::move(options));
        awaitRuns(1);
        saveAs(pathOf("p.weft"));
    }

    void launchAnswering(const QString& button) {
        answer(button, [this] { launch(kShortSheet); });
    }

    void note(const QString& text) const {
        raise("Notes");
        QTest::keyClicks(&find<QPlainTextEdit>("projectNotes"), text);
        raise("Log");
    }

private slots:
    void aProjectCarriesItsMeshAndOpensWithoutRunningOrWriting() {
        const QString mesh = writeFile("kite.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
        launch(R"({"kind": "cloth", "duration": 0.1, "cloths": [{"mesh": "kite.obj"}]})");
        awaitRuns(1);
        note("for Ada");
        EVENTUALLY(shown().index == 6);
        viewport().lookFrom(10, 60);
        const QVector3D forward = viewport().picture().camera.forward();
        window().findChild<QDockWidget*>("Parameters")->hide();
        saveAs(pathOf("bending 0.5"));
        crash();
        QVERIFY(QFile::remove(mesh));

        const QStringList files = allFiles();
        launch({}, {.file = pathOf("bending 0.5.weft")});
        EVENTUALLY(shown().index == 6);
        QCOMPARE(runner().state(), Runner::State::Idle);
        QCOMPARE(allFiles(), files);
        QCOMPARE(project().notes, "for Ada");
        QVERIFY((viewport().picture().camera.forward() - forward).length() < 1e-4);
        QVERIFY(window().findChild<QDockWidget*>("Parameters")->isHidden());
        QVERIFY(!window().isWindowModified());

        trigger("resetLayout");
        type("drag", "2");
        awaitRuns(2);
        QCOMPARE(project().runs[1].record->ending, RunEnding::Done);
    }

    void aMeshThatIsDeletedBetweenSavesStaysInTheProject() {
        const QByteArray triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
        launchAndPlay();
        drop(writeFile("a.obj", triangle), writeFile("b.obj", triangle));
        EVENTUALLY(project().experiments.size() == 2);
        saveAs(pathOf("p.weft"));
        QVERIFY(QFile::remove(pathOf("a.obj")));
        QVERIFY(answer("OK", [this] { trigger("save"); }).contains("earlier copy"));
        QCOMPARE(filesOf(stored("p.weft").experiments[0].inputs).at(0).name, "a.obj");
    }

    void resetLayoutBringsBackTheFirstSizes() {
        launchSaved();
        auto& parameters = find<QDockWidget>("Parameters");
        const int width = parameters.width();
        trigger("keepPlot");
        window().addDockWidget(Qt::BottomDockWidgetArea, &parameters);
        trigger("resetLayout");
        EVENTUALLY(parameters.width() == width && parameters.x() == 0);
        QCOMPARE(window().tabifiedDockWidgets(&find<QDockWidget>("Plots")).size(), 2);  // it and Kernels
    }

    void theUndoKeysWorkFromAFieldAndClearTheMarker() {
        launchSaved();
        window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window()));
        type("duration", "soon");
        QVERIFY(window().isWindowModified());
        QLineEdit* field = find<QWidget>("duration").findChild<QLineEdit*>();
        field->setFocus();
        QTest::keyClick(field, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(field->text(), "0.2");
        QCOMPARE(parameter("duration"), "0.2");
        QVERIFY(!window().isWindowModified());
        QTest::keyClick(field, Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(field->text(), "soon");

        trigger("save");  // a value that is not valid is work too
        EVENTUALLY(!window().isWindowModified());
        QCOMPARE(stored("p.weft").experiments[0].experiment.parameters["duration"], "soon");
    }

    void anExampleJoinsAProjectButReplacesAMereLook() {
        launchAndPlay();
        trigger("home");
        const auto card = [this](const QString& title) -> QPushButton& {
            const auto cards = window().findChildren<QPushButton*>("card");
            return **std::find_if(cards.rbegin(), cards.rend(),
                                  [&](const QPushButton* each) { return each->accessibleName() == title; });
        };
        card("Cantilever").click();
        QCOMPARE(project().experiments.size(), 1U);
        note("mine");
        trigger("home");
        card("Cantilever").click();
        QCOMPARE(project().experiments.back().name, "Cantilever 2");
        trigger("undo");
        QCOMPARE(session().document().title(), "Cantilever");
    }

    void workIsNotDiscardedWithoutAQuestion() {
        launchSaved();
        note("one");
        QVERIFY(answer("Cancel", [this] { trigger("new"); }).contains("p.weft"));
        answer("Cancel", [this] { drop(pathOf("p.weft")); });
        answer("Cancel", [this] { QVERIFY(!window().close()); });
        QCOMPARE(project().notes, "one");
        answer("Discard", [this] { trigger("new"); });
        EVENTUALLY(window().findChild<QWidget*>("startPage")->isVisible());
        QCOMPARE(stored("p.weft").notes, "");

        auto& recent = *window().findChild<QMenu*>("recent");
        emit recent.aboutToShow();
        recent.actions().front()->trigger();
        note("two");
        answer("Save", [this] { QVERIFY(window().close()); });
        QCOMPARE(stored("p.weft").notes, "two");
    }

    void anEditDuringASaveIsStillUnsaved() {
        launchSaved();
        session().model().setNotes("before");
        trigger("save");
        QVERIFY(session().store().isSaving());
        session().model().setNotes("after");
        EVENTUALLY(!session().store().isSaving());
        QCOMPARE(stored("p.weft").notes, "before");
        QVERIFY(window().isWindowModified());
    }

    void aFullDiskLeavesTheOldFileAndTheWorkOpen() {
        launchSaved();
        const QByteArray before = bytesOf("p.weft");
        note("more");
        {
            const FileSizeLimit limit(before.size() / 2);
            QVERIFY(answer("OK", [this] { trigger("save"); }).contains("was not saved"));
        }
        QCOMPARE(bytesOf("p.weft"), before);
        QVERIFY(window().isWindowModified());
        trigger("save");
        EVENTUALLY(!window().isWindowModified());
        QCOMPARE(stored("p.weft").notes, "more");
    }

    void aDamagedProjectIsNamedAndChangesNothing() {
        launchSaved();
        writeFile("cut.weft", bytesOf("p.weft").chopped(100));
        QVERIFY(answer("OK", [this] { drop(pathOf("cut.weft")); }).contains("cut.weft"));
        QCOMPARE(session().store().title(), "p.weft");
        QCOMPARE(project().runs.size(), 1U);
    }

    void aFileThatAColleagueSavedIsNotReplacedUnasked() {
        launchSaved();
        saveProject(toPath(pathOf("p.weft")), {.notes = "theirs"}, {});
        QFile file(pathOf("p.weft"));
        QVERIFY(file.open(QIODevice::Append));
        QVERIFY(file.setFileTime(QDateTime::currentDateTime().addSecs(60), QFile::FileModificationTime));
        note("mine");
        QVERIFY(answer("Cancel", [this] { trigger("save"); }).contains("changed by something else"));
        QCOMPARE(stored("p.weft").notes, "theirs");
    }

    void anUntitledProjectIsRecoveredAfterACrash() {
        launch(kShortSheet, {.autosave = {.delayMs = 20}});
        awaitRuns(1);
        QCOMPARE(autosaveCount(), 0);
        note("x");
        EVENTUALLY(autosaveCount() == 1);
        QVERIFY(answer("OK", [this] { trigger("recover"); }).contains("no unsaved work"));  // it is its own
        crash();

        launchAnswering("Later");
        QCOMPARE(project().notes, "");
        answer("Recover", [this] { trigger("recover"); });
        QCOMPARE(project().notes, "x");
        QCOMPARE(project().runs.size(), 1U);
        QVERIFY(window().isWindowModified());
        saveAs(pathOf("p.weft"));
        EVENTUALLY(QDir(pathOf("autosave")).isEmpty());
    }

    void aRecoveredProjectKnowsItsFile() {
        launchSaved({.autosave = {.delayMs = 20}});
        note("x");
        EVENTUALLY(autosaveCount() == 1);
        crash();
        QCOMPARE(stored("p.weft").notes, "");

        launchAnswering("Recover");
        trigger("save");
        EVENTUALLY(!window().isWindowModified());
        QCOMPARE(stored("p.weft").notes, "x");
    }

    void discardedWorkIsNotOfferedAgain() {
        launchSaved({.autosave = {.delayMs = 20}});
        note("x");
        EVENTUALLY(autosaveCount() == 1);
        answer("Discard", [this] { QVERIFY(window().close()); });
        crash();
        QCOMPARE(autosaveCount(), 0);
    }

    void anAmbiguousMeasurementIsAskedAbout() {
        launchSaved();
        answer("Decimal Comma", [this] { drop(writeFile("sag.csv", "step;sag\n1;1,250\n2;2,500\n")); });
        EVENTUALLY(project().datasets.size() == 1);
        const auto table = project().datasets[0].results->table("sag");
        QCOMPARE(std::get<NumberCells>(table->columns[1].cells), (NumberCells{1.25, 2.5}));
        trigger("undo");
        QVERIFY(project().datasets.empty() && project().plots.empty());
    }
};

const bool kRegistered = registerSuite<ProjectTest>("project");

}  // namespace weft::ui::test

#include "project_test.moc"
