#include <QLabel>
#include <QThread>
#include <QToolBar>

#include "core/experiment/cpu_info.hpp"
#include "core/experiment/example_size.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/plots/plot_canvas.hpp"
#include "ui/window/timeline.hpp"

namespace weft::ui::test {

class PlaybackTest : public Workbench {
    Q_OBJECT

    void scrubTo(std::uint64_t frame) const {
        window().catchUp();
        auto& timeline = find<Timeline>();
        QTest::mouseClick(&timeline, Qt::LeftButton, {},
                          {qRound(timeline.xOf(static_cast<double>(frame))), 10});
    }

private slots:
    void opensWithTheFirstExamplePlaying() {
        launchAndPlay({});
        QVERIFY(player().isPlaying());
        const KindDescription& kind = runner().kinds().front();
        QCOMPARE(session().document().experiment().parameters,
                 fittedParameters(kind, kind.examples.front(), cpuInfo()));
        EVENTUALLY(find<QLabel>("state").text() == "Running");
        QCOMPARE(find<QLabel>("device").text(), "cpu");
    }

    void theGalleryShowsEveryExampleAndMarksTheOpenOne() {
        launchAndPlay();
        QList<QAction*> examples = find<QToolBar>("toolbar").actions();
        examples.removeIf([](const QAction* action) { return action->objectName() != "example"; });
        QCOMPARE(examples.size(), std::ssize(runner().kinds().front().examples));
        QVERIFY(!examples.front()->isChecked());
        for (QAction* example : {examples[1], examples[0]}) {
            QTest::mouseClick(find<QToolBar>("toolbar").widgetForAction(example), Qt::LeftButton);
            QCOMPARE(session().document().title(), example->text());
            for (const QAction* other : examples) QCOMPARE(other->isChecked(), other == example);
        }
    }

    void aMisspeltExampleGetsASuggestion() {
        launch({}, {.example = "twits"});
        EVENTUALLY(logText().contains(R"(did you mean "twist")"));
        QVERIFY(session().document().isEmpty());
    }

    void pausesResetsAndStepsFrameByFrame() {
        launchAndPlay();
        trigger("play");
        QVERIFY(!player().isPlaying());
        const auto firstRun = runner().recording();
        trigger("reset");
        EVENTUALLY(runner().recording() != firstRun);
        QCOMPARE(shown().index, 0U);
        for (const std::uint64_t next : {1, 2, 3}) {
            trigger("step");
            EVENTUALLY(shown().index >= next);
            QCOMPARE(cached().newest, next);
        }
        trigger("stepBack");
        EVENTUALLY(shown().index == 2);
        trigger("step");
        EVENTUALLY(shown().index == 3);
        QCOMPARE(cached().newest, 3U);
        trigger("play");
        EVENTUALLY(shown().index > 6);
    }

    void replaysTheCacheAndThenGoesOnLive() {
        launchAndPlay();
        EVENTUALLY(cached().newest > 30);
        const auto run = runner().recording();
        scrubTo(0);
        QVERIFY(!player().isPlaying());
        EVENTUALLY(shown().index == 0);
        const std::uint64_t computed = cached().newest;
        trigger("play");
        QVERIFY(!player().isLive());
        EVENTUALLY(shown().index > computed + 10);
        QVERIFY(player().isLive());
        QCOMPARE(runner().recording(), run);
    }

    /// In free fall, the height tells which frame is really on show.
    void scrubsAndPlotsEveryFrameOfAFinishedRun() {
        launch(R"({"kind": "cloth", "duration": 0.5, "cloths": [{"sheet": {"vertices": [5, 5]}}]})");
        EVENTUALLY(runner().state() == Runner::State::Done);
        QVERIFY(!player().isPlaying());
        scrubTo(12);
        EVENTUALLY(shown().index == 12);
        QVERIFY(std::abs(shown().positions[0][2] + 0.5 * 9.81 * 0.2 * 0.2) < 0.005);

        window().catchUp();
        QCOMPARE(player().results()->table(kSeriesTable)->rowCount(), 31U);
        auto& plot = find<PlotCanvas>();
        QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.positionOf(0.4, 0).toPoint());
        EVENTUALLY(shown().index == 24);
    }

    void aLongRunDropsItsOldestFrames() {
        launchAndPlay(kSheet, {.cache = {.bytes = 60'000}});
        trigger("realTime");
        EVENTUALLY(cached().newest > 200);
        trigger("stop");
        EVENTUALLY(runner().state() == Runner::State::Stopped);
        QVERIFY(cached().newest - cached().oldest < 60'000 / (81 * 12));
        QCOMPARE(runner().recording()->table(kSeriesTable)->rowCount(), cached().newest + 1);
        scrubTo(0);
        EVENTUALLY(shown().index == cached().oldest);
        QCOMPARE(find<Timeline>().state().cached.value_or(FrameSpan{}).oldest, cached().oldest);
    }

    void theRunGoesOnWhileTheWindowIsBusy() {
        launchAndPlay();
        const std::uint64_t start = cached().newest;
        // No events are handled here, as during a slow painting.
        for (const QDeadlineTimer patience(60'000); cached().newest < start + 30 && !patience.hasExpired();) {
            QThread::yieldCurrentThread();
        }
        QVERIFY(cached().newest >= start + 30);
    }
};

const bool kRegistered = registerSuite<PlaybackTest>("playback");

}  // namespace weft::ui::test

#include "playback_test.moc"
