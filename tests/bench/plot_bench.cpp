// Times a plot's pane from a change until it is painted. docs/performance.md has the figures.

#include <benchmark/benchmark.h>

#include <QApplication>
#include <QKeyEvent>

#include "tests/ui/plots/sample_runs.hpp"
#include "ui/common/theme.hpp"
#include "ui/plots/figure/suggested_plots.hpp"
#include "ui/plots/plot_canvas.hpp"
#include "ui/plots/plot_panel.hpp"

namespace weft::ui::test {
namespace {

constexpr std::size_t kRows = 1'000'000;
constexpr std::size_t kLatticeSide = 1000;

struct Case {
    const char* name;
    PlotStyle style;
    Table (*table)();
};

Table sorted() {
    return pairs(ramp(kRows), noise(kRows, 2));
}

Table unsorted() {
    return pairs(noise(kRows, 1), noise(kRows, 2));
}

Table spiral() {
    NumberCells x;
    NumberCells y;
    for (const double row : ramp(kRows)) {
        x.push_back(row * std::cos(row / 2000));
        y.push_back(row * std::sin(row / 2000));
    }
    return pairs(x, y);
}

Table lattice() {
    NumberCells x;
    NumberCells y;
    for (const double row : ramp(kRows)) {
        x.push_back(std::fmod(row, kLatticeSide));
        y.push_back(std::floor(row / kLatticeSide));
    }
    return pairs(x, y);
}

void paint() {
    for (int round = 0; round < 3; ++round) QApplication::processEvents();
}

void show(PlotPanel& pane, const Plot& plot, const std::vector<PlotSource>& runs, QSize size = {1200, 700}) {
    QObject::connect(&pane, &PlotPanel::editAsked, &pane, &PlotPanel::setPlot);
    pane.setPlot(plot);
    pane.setSources(std::make_shared<PlotSources>(showing(runs)));
    pane.resize(size);
    pane.show();
    paint();
}

void panAndZoom(benchmark::State& state, const Plot& plot, const std::vector<PlotSource>& runs) {
    static constexpr std::array kKeys{Qt::Key_Plus, Qt::Key_Left, Qt::Key_Right, Qt::Key_Minus};
    PlotPanel pane(false);
    show(pane, plot, runs);
    std::size_t step = 0;
    for ([[maybe_unused]] auto each : state) {
        QKeyEvent key(QEvent::KeyPress, kKeys[step++ % kKeys.size()], {});
        QApplication::sendEvent(pane.findChild<PlotCanvas*>(), &key);
        paint();
    }
}

/// A thousand rows come at a time.
void grow(benchmark::State& state, const Case& which) {
    const auto table = std::make_shared<Table>(which.table());
    PlotPanel pane(false);
    show(pane, plotOfPairs(which.style), {{"", "run", false, makeResults({table})}});
    for ([[maybe_unused]] auto each : state) {
        for (Column& column : table->columns) {
            auto& cells = std::get<NumberCells>(column.cells);
            for (int row = 0; row < 1000; ++row) cells.push_back(cells[cells.size() - 1000]);
        }
        pane.refresh({});
        paint();
    }
}

void followRun(benchmark::State& state) {
    const auto series = std::make_shared<Table>();
    double time = 6;
    swing(*series, 1, time);
    const std::vector<PlotSource> runs{{"", "run", false, makeResults({series})}};
    PlotPanel pane(false);
    show(pane, usualPlots(runs).front(), runs, {450, 240});
    for ([[maybe_unused]] auto each : state) {
        swing(*series, 1, time += 0.02);
        pane.refresh(time);
        paint();
    }
}

void registerAll() {
    static constexpr std::array<Case, 7> kCases{{{"line", PlotStyle::Line, sorted},
                                                 {"spiral", PlotStyle::Line, spiral},
                                                 {"tangle", PlotStyle::Line, unsorted},
                                                 {"scatter", PlotStyle::Scatter, unsorted},
                                                 {"histogram", PlotStyle::Histogram, unsorted},
                                                 {"binned", PlotStyle::HeatMap, unsorted},
                                                 {"lattice", PlotStyle::HeatMap, lattice}}};
    const auto add = [](const std::string& name, const auto& run) {
        benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(40)->Unit(benchmark::kMillisecond);
    };
    for (const Case& which : kCases) {
        add(std::string("move/") + which.name, [&which](benchmark::State& state) {
            panAndZoom(state, plotOfPairs(which.style), {sourceWith("run", which.table())});
        });
        add(std::string("grow/") + which.name, [&which](benchmark::State& state) { grow(state, which); });
    }
    add("move/200runs", [](benchmark::State& state) {
        std::vector<PlotSource> runs;
        for (const double run : ramp(200)) runs.push_back(springRun(std::to_string(run), 1 + run / 100));
        panAndZoom(state, usualPlots(runs).front(), runs);
    });
    add("grow/run", followRun);
}

}  // namespace
}  // namespace weft::ui::test

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    weft::ui::theme::apply();
    weft::ui::test::registerAll();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
