#include "ui/export/project_export.hpp"

#include <fmt/core.h>

#include <QFileInfo>

#include "core/io/paths.hpp"
#include "ui/common/text.hpp"
#include "ui/export/run_table.hpp"
#include "ui/plots/figure_export.hpp"

namespace weft::ui {
namespace {

namespace fs = std::filesystem;

/// A project may come from anybody, so the names in it are made safe, and distinct.
void nameFiles(std::vector<ExportOrder>& orders) {
    std::map<std::pair<QString, bool>, FileNamer> namers;  // by the ending, and whether it is of one frame
    for (ExportOrder& order : orders) {
        const QString name = toQt(order.name);
        const QString ending = QFileInfo(name).suffix();
        const std::string stem = name.chopped(ending.isEmpty() ? 0 : ending.size() + 1).toStdString();
        const QString format = ending.toLower();
        // A point cache has its first frame beside it.
        FileNamer& namer =
            format == "pc2" ? namers[{"obj", true}] : namers[{format, order.frame.has_value()}];
        order.name = namer.nameFor(stem) + '.' + FileNamer().nameFor(ending.toStdString());
    }
}

/// The project's camera was set for the run in the 3D view, and may look past those of another experiment.
Json viewFor(const Run& run, const Project& project) {
    const Run* viewed =
        project.shownRuns.empty() ? nullptr : findById(project.runs, project.shownRuns.front());
    Json view = project.view;
    if (view.is_object() &&
        run.experiment != (viewed != nullptr ? viewed->experiment : project.currentExperiment))
        view.erase("camera");
    return view;
}

void exportLastFrame(Run& run, const Json& view, const fs::path& folder, Exporter& exporter) {
    std::optional<Animation> frames;
    try {
        frames = run.results->animation();
    } catch (const std::runtime_error&) {
        return;  // the damage was reported with the table of vertices
    }
    if (!frames) return;
    for (const char* name : {"last-frame.ply", "last-frame.png"})
        exporter.order({.name = name, .frame = frames->last, .view = view}, run, folder);
}

void exportRun(Run& run, const Project& project, const fs::path& root, const std::string& name,
               Exporter& exporter) {
    const fs::path folder = root / kRunsFolder / pathFromUtf8(name);
    if (exporter.makeFolder(folder)) {
        exporter.tables(*run.results, folder);
        exportLastFrame(run, viewFor(run, project), folder, exporter);
    }
    // A copy, so that frames which are computed for an order do not change what the figures show.
    Run withFrames = run;
    std::vector<ExportOrder> orders = project.exports;
    std::erase_if(orders, [&](const ExportOrder& order) { return order.run != run.id; });
    if (orders.empty() || !exporter.makeFolder(root / kExportsFolder)) return;
    for (const ExportOrder& order : orders) exporter.order(order, withFrames, root / kExportsFolder);
}

/// Lets go of the frames of a fresh run before the next is computed.
void keepLastFrameOnly(Run& run, Exporter& exporter) {
    exporter.attempt(fmt::format("the last frame of “{}”", run.name), [&] {
        if (const auto frames = run.results->animation())
            run.results = withAnimation(*run.results, lastFrameOf(*frames));
    });
}

void exportFigures(const Project& project, const fs::path& folder, Exporter& exporter) {
    exporter.attempt("the figures", [&] {
        const PlotSources sources = sourcesOf(project);
        const std::vector<Plot> figures = allFigures(project, sources);
        if (figures.empty() || !exporter.makeFolder(folder)) return;
        FileNamer namer;
        for (const Plot& plot : figures)
            exporter.figure(plot, sources, folder / pathFromUtf8(namer.nameFor(plot.name)));
    });
}

}  // namespace

void exportProject(Project project, const fs::path& folder, bool rerun, Exporter& exporter) {
    if (!exporter.makeFolder(folder)) return;
    if (project.runs.empty()) exporter.warn("The project has no kept runs.");
    nameFiles(project.exports);
    FileNamer runNamer;
    std::vector<std::string> runFolders;
    for (Run& run : project.runs) {
        if (rerun) exporter.rerun(run);
        exportRun(run, project, folder, runFolders.emplace_back(runNamer.nameFor(run.name)), exporter);
        if (rerun) keepLastFrameOnly(run, exporter);
    }
    for (const ExportOrder& order : project.exports) {
        if (findById(project.runs, order.run) == nullptr)
            exporter.warn(order.name + " is left out, because its run has been deleted.");
    }
    if (!project.runs.empty())
        exporter.attempt("the table of runs",
                         [&] { exporter.table(runTable(project, runFolders), folder / kRunsFolder); });
    FileNamer dataNamer;
    for (const Dataset& dataset : project.datasets)
        exporter.tables(*dataset.results,
                        folder / kDatasetsFolder / pathFromUtf8(dataNamer.nameFor(dataset.name)));
    exportFigures(project, folder / kFiguresFolder, exporter);
}

}  // namespace weft::ui
