#include <QCryptographicHash>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QTreeWidget>

#include "tests/ui/workbench.hpp"

namespace weft::ui::test {

/// How runs are recorded, compared and made again.
class RunsTest : public Workbench {
    Q_OBJECT

    /// "experiment 1" with the default drag, and "experiment 2" with 5.
    void launchTwoRuns(SessionOptions options = {}) {
        launch(kShortSheet, std::move(options));
        awaitRuns(1);
        type("drag", "5");
        awaitRuns(2);
    }

    [[nodiscard]] NumberCells kineticOf(std::size_t run) const {
        return std::get<NumberCells>(
            project().runs.at(run).results->table(kSeriesTable)->columns.at(1).cells);
    }

private slots:
    void aRunIsRecordedWithTheHashOfItsInput() {
        writeFile("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        launch(R"({"kind": "cloth", "duration": 0.11, "cloths": [{"mesh": "a.obj"}]})");
        awaitRuns(1);
        const QString hash =
            QCryptographicHash::hash("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", QCryptographicHash::Sha256)
                .toHex();
        for (const QString& expected : QStringList{
                 "a.obj | SHA-256 " + hash, "Device | cpu", "Ending | finished", "Steered by hand | no",
                 "Warning | The duration is not", "Ms per frame", "cloths.0.fabric.density | 0.2"}) {
            QVERIFY2(recordText().contains(expected), qPrintable(expected + '\n' + recordText()));
        }
        QCOMPARE(project().runs[0].record->frameCount, 8U);
        QVERIFY(!window().isWindowModified());  // merely looked at
    }

    void aStoppedRunKeepsWhatItHadAndSaysThatItWasSteered() {
        launchAndPlay();
        type("drag", "1");
        trigger("stop");
        awaitRuns(1);
        const Run& run = project().runs[0];
        QCOMPARE(remarkOn("experiment 1"), "stopped, steered");
        QCOMPARE(run.record->given["drag"], 3);
        QCOMPARE(kineticOf(0).size(), run.record->frameCount);
        QCOMPARE(run.results->animation()->last + 1, run.record->frameCount);
    }

    void aRunThatAnEditCutsShortIsNotKept() {
        launchAndPlay();
        type("duration", "0.1");
        awaitRuns(1);
        QCOMPARE(project().runs[0].record->ending, RunEnding::Done);
    }

    void aLongRunIsKeptWhenCutShortAndWholeWhenItGoesOnAfterAll() {
        launchAndPlay(kSheet, {.longRunMs = 0});
        answer("Cancel", [this] { trigger("new"); });
        const std::uint64_t rescued = project().runs.at(0).record->frameCount;
        EVENTUALLY(runner().frameCount() > rescued + 5);
        type("duration", "0.1");
        awaitRuns(2);
        QVERIFY(project().runs[0].record->frameCount > rescued + 5);
        QCOMPARE(remarkOn("experiment 1"), "stopped");
    }

    void aFailureIsNotShownOverOtherRuns() {
        launchTwoRuns();
        session().document().edit("cloths.0.pins.0.vertices", Json::array({5000}));
        EVENTUALLY(session().failureOnShow().contains("5000"));
        pick({"experiment 1"});
        QCOMPARE(session().failureOnShow(), "");
    }

    void undoRestartsACleanRunAndDoesNotSteerIt() {
        launchAndPlay();
        type("drag", "1");
        const auto steered = runner().recording();
        trigger("reset");
        EVENTUALLY(runner().recording() != steered);
        const auto clean = runner().recording();
        trigger("undo");
        EVENTUALLY(runner().recording() != clean);
        QVERIFY(!runner().wasSteered());
    }

    void anOlderRunIsNamedInTheViewAndSharesAHeldColourScale() {
        launchTwoRuns();
        choose("colourBy", "Speed");
        EVENTUALLY(viewport().picture().range.highest > 0);
        const float ofDamped = viewport().picture().range.highest;
        trigger("holdColourScale");
        pick({"experiment 1"});
        window().catchUp();
        QCOMPARE(find<QLabel>("caption").text(), "experiment 1\nThe form has other values");
        QCOMPARE(viewport().picture().range.highest, ofDamped);
        trigger("holdColourScale");
        QVERIFY(viewport().picture().range.highest > ofDamped);
        trigger("restoreParameters");
        QCOMPARE(find<QLabel>("caption").text(), "experiment 1");
    }

    void aNewPlotStaysWithTheRunsThatItWasMadeOf() {
        launchTwoRuns();
        pick({"experiment 1", "experiment 2"});
        trigger("newPlot");
        find<QDialog>("plotEditor").close();
        EVENTUALLY(project().plots.at(0).traces.size() == 2);
        QCOMPARE(project().plots[0].traces[0].source, project().runs[0].id);
    }

    void pickedRunsAreOverlaidAndTheirDifferencesListed() {
        launchTwoRuns();
        pick({"experiment 1", "experiment 2"});
        QCOMPARE(session().shownRuns().size(), 2U);
        QCOMPARE(recordText(), "Run | drag\nexperiment 1 | 0\nexperiment 2 | 5\n");
        QCOMPARE(session().shownRun()->name, "experiment 1");
        trigger("stepBack");
        EVENTUALLY(shown().index == 11);
    }

    void anExactRepeatIsNoNewRunButARerunIs() {
        launchTwoRuns();
        const auto before = runner().recording();
        trigger("reset");
        EVENTUALLY(runner().recording() != before && !runner().isActive());
        QCOMPARE(project().runs.size(), 2U);

        pick({"experiment 1", "experiment 2"});
        trigger("rerun");
        awaitRuns(4);
        QCOMPARE(project().runs[2].name, "experiment 1 again");
        QCOMPARE(kineticOf(2), kineticOf(0));
        QCOMPARE(kineticOf(3), kineticOf(1));
        QVERIFY(kineticOf(0) != kineticOf(1));
        QCOMPARE(parameter("drag"), "5");
    }

    void renamingRestoringAndDeletingAreUndone() {
        launchTwoRuns();
        rename("experiment 1", "<b>no drag");
        QCOMPARE(project().runs[0].name, "<b>no drag");
        trigger("restoreParameters");
        QCOMPARE(parameter("drag"), "0");
        pick({"experiment"});
        trigger("delete");
        QVERIFY(project().runs.empty() && project().experiments.empty());

        trigger("undo");
        QCOMPARE(project().runs.size(), 2U);
        QCOMPARE(project().runs[0].name, "<b>no drag");
        trigger("undo");
        QCOMPARE(parameter("drag"), "5");
        trigger("undo");
        QCOMPARE(project().runs[0].name, "experiment 1");
    }

    void aNameBeingTypedOutlastsTheEndOfARun() {
        launchAndPlay();
        pick({"experiment"});
        trigger("rename");
        auto& tree = find<QTreeWidget>("projectTree");
        const QPointer<QLineEdit> editor = tree.findChild<QLineEdit*>();
        QTest::keyClicks(editor, "silk ");
        trigger("stop");
        awaitRuns(1);
        QVERIFY(editor != nullptr && editor->isVisible());
        QTest::keyClicks(editor, "skirt");
        QTest::keyClick(editor, Qt::Key_Return);
        EVENTUALLY(project().experiments[0].name == "silk skirt");
        EVENTUALLY(tree.topLevelItem(0)->child(0)->text(0) == "experiment 1");
    }

    void framesThatLeftTheCacheAreMarkedAndRecomputed() {
        launch(kShortSheet, {.cache = {.bytes = 40'000}});  // for one run
        awaitRuns(1);
        player().seek(6);
        const std::vector<Point> midway = player().frame()->positions;
        type("drag", "5");
        awaitRuns(2);
        QCOMPARE(remarkOn("experiment 1"), "last frame only");

        pick({"experiment 1"});
        QCOMPARE(cached().oldest, 12U);
        trigger("recomputeFrames");
        EVENTUALLY(remarkOn("experiment 1").isEmpty());
        QCOMPARE(project().runs.size(), 2U);
        player().seek(6);
        QCOMPARE(player().frame()->positions, midway);
    }

    void aStoppedRunIsRecomputedToTheSameFrame() {
        launchAndPlay();
        trigger("stop");
        awaitRuns(1);
        saveAs(pathOf("p.weft"));
        triggerWithFile("open", pathOf("p.weft"));
        QCOMPARE(remarkOn("experiment 1"), "stopped, last frame only");
        trigger("play");
        EVENTUALLY(remarkOn("experiment 1") == "stopped");
        QCOMPARE(project().runs.size(), 1U);
        QVERIFY(!window().isWindowModified());
    }

    void theWholeAnimationIsSavedOnlyOnRequest() {
        launchTwoRuns();
        trigger("keepAnimation");
        saveAs(pathOf("p.weft"));
        crash();
        launch({}, {.file = pathOf("p.weft")});
        EVENTUALLY(shown().index == 12);
        QCOMPARE(remarkOn("experiment 1"), "last frame only");
        QCOMPARE(remarkOn("experiment 2"), "animation kept");
        player().seek(3);
        EVENTUALLY(shown().index == 3);
        QCOMPARE(runner().state(), Runner::State::Idle);
    }

    void aJobGoesOnWhileAnotherRunIsLookedAt() {
        launchTwoRuns();
        type("duration", "600");
        EVENTUALLY(runner().state() == Runner::State::Running);
        pick({"experiment 1"});
        const std::uint64_t frames = runner().frameCount();
        trigger("stepBack");
        EVENTUALLY(runner().frameCount() > frames + 10);
        QCOMPARE(player().index(), 11U);
        pick({"Current run"});
        QVERIFY(player().isLive());
    }
};

const bool kRegistered = registerSuite<RunsTest>("runs");

}  // namespace weft::ui::test

#include "runs_test.moc"
