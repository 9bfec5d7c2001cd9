

#include <QAbstractButton>
#include <QClipboard>
#include <QComboBox>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QTest>
#include <QTextDocument>

#include "core/io/read_file.hpp"
#include "tests/ui/plots/application.hpp"
#include "tests/ui/plots/sample_runs.hpp"
#include "ui/common/text.hpp"
#include "ui/plots/plot_board.hpp"
#include "ui/plots/plot_canvas.hpp"
#include "ui/plots/plot_panel.hpp"
#include "ui/session/project_model.hpp"

namespace weft::ui::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;
using testing::StartsWith;

/// A bare window that shows a run of a spring, which is not kept yet.
class Board : public WithApplication {
protected:
    Board() {
        swing(*series, 1, 2);
        QObject::connect(&board, &PlotBoard::timePicked, [this](double time) { picked = time; });
        window.resize(1000, 500);
        window.show();
        window.activateWindow();
        board.setShown({{"", "Live", false, results}});
        settle();
    }

    static void settle() {
        for (int round = 0; round < 6; ++round) QTest::qWait(1);
    }

    template <class Widget>
    Widget& find(const QString& name, const QObject* within = nullptr) const {
        auto* found = (within != nullptr ? within : &window)->findChild<Widget*>(name);
        if (found == nullptr) throw std::runtime_error("there is no " + name.toStdString());
        return *found;
    }

    PlotPanel& pane(const QString& id) const { return find<PlotPanel>("pane/" + id); }
    PlotCanvas& canvas(const QString& id) const { return find<PlotCanvas>({}, &pane(id)); }
    const Plot& stored() const { return model.project().plots.at(0); }

    void trigger(const QString& action) const {
        find<QAction>(action).trigger();
        settle();
    }

    PlotCanvas& addPlot(const Trace& trace) {
        model.put("Add", Plot{.id = "plot-1", .name = "Mine", .traces = {trace}});
        find<QDockWidget>("plot-1").raise();
        settle();
        return canvas("plot-1");
    }

    static void drag(PlotCanvas& on, QPointF from, QPointF to, Qt::MouseButton button,
                     Qt::KeyboardModifiers keys = {}) {
        const QPoint start = on.positionOf(from.x(), from.y()).toPoint();
        const QPoint end = on.positionOf(to.x(), to.y()).toPoint();
        QTest::mousePress(&on, button, keys, start);
        QTest::mouseMove(&on, (start + end) / 2);
        QTest::mouseMove(&on, end);
        QTest::mouseRelease(&on, button, keys, end);
        settle();
    }

    void choose(const QString& box, const QString& item) const {
        auto& choices = find<QComboBox>(box);
        choices.setCurrentIndex(choices.findText(item, Qt::MatchStartsWith));
        emit choices.activated(choices.currentIndex());
    }

    void acceptFile(const QString& file) const {
        find<QLineEdit>("fileNameEdit").setText(file);
        static_cast<QDialog&>(find<QFileDialog>({})).accept();
        settle();
    }

    std::shared_ptr<Table> series = std::make_shared<Table>();
    std::shared_ptr<const Results> results = makeResults({series});
    std::optional<double> picked;
    ProjectModel model;
    QMainWindow window;
    PlotBoard& board = *new PlotBoard(window, model, *window.menuBar()->addMenu("Plots"), [this] {
        model.putUnasked(weft::Run{.id = "run-7", .name = "Kept", .results = results});
        board.setShown({{"run-7", "Kept", false, results}});
        return "run-7";
    });
};

TEST_F(Board, DrawsNewRowsAndNewSeries) {
    const QPointF end = canvas("usual/position").positionOf(2, 0);
    swing(*series, 1, 4);
    declareSeriesIn(
        *series, {"time", "s"},
        {{"kinetic", "J", "energy"}, {"stretch", "J", "energy"}, {"position", "m"}, {"heat", "K"}});
    board.refresh(1);
    PlotCanvas& position = canvas("usual/position");
    EXPECT_NEAR(position.positionOf(4, 0).x(), end.x(), 20);
    settle();
    EXPECT_TRUE(pane("usual/heat").inSight());
    EXPECT_EQ(position.readoutAt(position.positionOf(3, std::cos(3))).section('\n', 0, 0), "Live: Position");
}

TEST_F(Board, TiesTheCursorToTimeBothWays) {
    PlotCanvas& energy = canvas("usual/energy");
    drag(energy, {0.2, 0.5}, {1.5, 0.5}, Qt::LeftButton);
    EXPECT_THAT(picked, Optional(DoubleNear(1.5, 0.01)));
    const auto pixel = [&] {
        return pane("usual/energy")
            .grab()
            .toImage()
            .pixel(energy.mapToParent(energy.positionOf(1.3, 0.5)).toPoint());
    };
    const QRgb bare = pixel();
    board.refresh(1.3);
    EXPECT_NE(pixel(), bare);
    board.refresh(0.3);
    EXPECT_EQ(pixel(), bare);
}

TEST_F(Board, MarksAndPicksTimeAlongACurve) {
    PlotCanvas& phase = addPlot({"", kSeriesTable, "position", "kinetic"});
    const QPoint atOneSecond = phase.positionOf(std::cos(1), std::pow(std::sin(1), 2)).toPoint();
    const auto patch = [&] {
        return pane("plot-1").grab({phase.mapToParent(atOneSecond), QSize(4, 4)}).toImage();
    };
    const QImage bare = patch();
    board.refresh(1);
    EXPECT_NE(patch(), bare);
    QTest::mouseClick(&phase, Qt::LeftButton, {}, atOneSecond);
    EXPECT_THAT(picked, Optional(DoubleNear(1, 0.011)));
}

TEST_F(Board, ZoomsToABoxAndUndoesIt) {
    PlotCanvas& plot = addPlot({"", kSeriesTable, "time", "position"});
    const QPointF before = plot.positionOf(1, 0.5);
    drag(plot, {0.5, 0.8}, {1.5, 0}, Qt::LeftButton, Qt::ControlModifier);
    EXPECT_THAT(stored().x.range, Optional(ElementsAre(DoubleNear(0.5, 0.01), DoubleNear(1.5, 0.01))));
    EXPECT_THAT(stored().y.range, Optional(ElementsAre(DoubleNear(0, 0.01), DoubleNear(0.8, 0.01))));
    model.history().undo();
    settle();
    EXPECT_FALSE(stored().x.range);
    EXPECT_EQ(plot.positionOf(1, 0.5), before);
}

TEST_F(Board, ZoomsAboutThePointerPansAndResets) {
    PlotCanvas& plot = addPlot({"", kSeriesTable, "time", "position"});
    const QPointF pointer = plot.positionOf(0.5, 0);
    QWheelEvent wheel(pointer, plot.mapToGlobal(pointer), {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&plot, &wheel);
    settle();
    EXPECT_THAT(stored().x.range, Optional(ElementsAre(DoubleNear(0.1, 1e-9), DoubleNear(1.7, 1e-9))));
    drag(plot, {1, 0}, {0.5, 0}, Qt::RightButton);
    EXPECT_THAT(stored().x.range, Optional(ElementsAre(DoubleNear(0.6, 0.01), DoubleNear(2.2, 0.01))));
    QTest::mouseClick(&plot, Qt::LeftButton);
    QTest::mouseDClick(&plot, Qt::LeftButton);
    EXPECT_FALSE(stored().x.range || stored().y.range);
    EXPECT_FALSE(picked);
}

TEST_F(Board, KeepsAUsualPlotAsItIsShownWithItsRun) {
    PlotCanvas& position = canvas("usual/position");
    position.setFocus();
    QTest::keyClick(&position, Qt::Key_L);
    settle();
    EXPECT_THAT(find<QLabel>("notes", &pane("usual/position")).text().toStdString(),
                HasSubstr("leaves out 43 values"));
    EXPECT_EQ(model.history().count(), 0);
    trigger("keepPlot");
    EXPECT_THAT(stored().traces, ElementsAre(Trace{"run-7", kSeriesTable, "time", "position"}));
    EXPECT_TRUE(stored().y.logarithmic);
    const QString id = toQt(stored().id);
    EXPECT_TRUE(pane(id).inSight());

    model.remove<weft::Run>("Delete", "run-7");
    settle();
    EXPECT_THAT(find<QLabel>("notes", &pane(id)).text().toStdString(), HasSubstr("no longer in the project"));
    trigger("deletePlot");
    EXPECT_EQ(window.findChild<QDockWidget*>(id), nullptr);
    model.history().undo();
    EXPECT_NE(window.findChild<QDockWidget*>(id), nullptr);
}

TEST_F(Board, RestoresALayoutAndLeavesHiddenPlotsUnmade) {
    addPlot({"", kSeriesTable, "time", "position"});
    window.addDockWidget(Qt::LeftDockWidgetArea, &find<QDockWidget>("plot-1"));
    model.put("Add", Plot{.id = "plot-2"});
    find<QDockWidget>("Plots").raise();
    const QByteArray layout = window.saveState();
    model.replace(Project(model.project()));
    window.restoreState(layout);
    settle();
    EXPECT_EQ(window.dockWidgetArea(&find<QDockWidget>("plot-1")), Qt::LeftDockWidgetArea);
    EXPECT_NE(pane("plot-1").findChild<PlotCanvas*>(), nullptr);
    EXPECT_EQ(pane("plot-2").findChild<PlotCanvas*>(), nullptr);

    find<QDockWidget>("plot-2").close();
    find<QMenu>("plotDocks").actions().at(1)->trigger();
    settle();
    EXPECT_NE(pane("plot-2").findChild<PlotCanvas*>(), nullptr);
}

TEST_F(Board, EditsAPlotAndFollowsUndo) {
    trigger("newPlot");
    choose("traceY", "position");
    choose("plotStyle", "Histogram");
    EXPECT_THAT(stored().traces, ElementsAre(Trace{"", kSeriesTable, "position"}));
    choose("plotStyle", "Scatter");
    EXPECT_THAT(stored().traces, ElementsAre(Trace{"", kSeriesTable, "time", "position"}));
    QTest::keyClicks(&find<QLineEdit>("xFrom"), "-0,5\r");
    EXPECT_TRUE(find<QLineEdit>("xTo").property("invalid").toBool());
    QTest::keyClicks(&find<QLineEdit>("xTo"), "1e1\r");
    EXPECT_THAT(stored().x.range, Optional(ElementsAre(-0.5, 10)));
    QTest::keyClicks(&find<QLineEdit>("plotName"), " <b>");
    EXPECT_EQ(stored().name, "Plot <b>");
    EXPECT_FALSE(Qt::mightBeRichText(find<QDockWidget>(toQt(stored().id)).windowTitle()));
    model.history().undo();
    EXPECT_EQ(find<QLineEdit>("plotName").text(), "Plot");
    find<QAbstractButton>("addTrace").click();
    EXPECT_EQ(stored().traces.size(), 2U);
    model.history().setIndex(0);
    settle();
    EXPECT_EQ(window.findChild<QDialog*>("plotEditor"), nullptr);
}

TEST_F(Board, PlotsADatasetOverTheRun) {
    const Table lab{"lab", {{{"t", "ms"}, NumberCells{1000}}, {{"Position", "mm"}, NumberCells{-250}}}};
    model.put("Import", Dataset{"data-1", "Lab", sourceWith("", lab).results});
    board.plotDataset("data-1");
    settle();
    EXPECT_EQ(stored().traces.at(0).source, "run-7");
    PlotCanvas& plot = canvas(toQt(stored().id));
    EXPECT_EQ(plot.readoutAt(plot.positionOf(1, -0.25)).toStdString(),
              "Lab: Position\nTime: 1 s\nPosition: −0.25 m");
}

TEST_F(Board, ExportsThroughItsDialogs) {
    addPlot({"", kSeriesTable, "time", "position"});
    trigger("exportPlot");
    find<QDoubleSpinBox>("paperWidth").setValue(50.8);
    acceptFile(pathOf("one.png"));
    EXPECT_EQ(QImage(pathOf("one.png")).width(), 600);
    EXPECT_EQ(stored().paper.width, 50.8);
    trigger("copyPlot");
    EXPECT_EQ(QApplication::clipboard()->image().width(), 600);

    trigger("exportPlotData");
    acceptFile(pathOf("data.csv"));
    EXPECT_THAT(readTextFile(toPath(pathOf("data.csv"))), StartsWith("time (s),position (m)"));

    for (int time = 0; time < 2; ++time) {
        EXPECT_EQ(window.findChild<QMessageBox*>(), nullptr);
        trigger("exportAllPlots");
        choose("figureFormat", "SVG");
        acceptFile(pathOf(""));
    }
    EXPECT_EQ(QDir(pathOf("")).entryList({"*.svg"}).join(' ').toLower(), "energy.svg mine.svg position.svg");
    EXPECT_THAT(find<QMessageBox>({}).text().toStdString(), HasSubstr("already has Mine.svg"));
}

}  // namespace
}  // namespace weft::ui::test
