#include <gmock/gmock.h>

#include <QImage>

#include "core/mesh/read_mesh.hpp"
#include "core/project/project_file.hpp"
#include "tests/io/scratch_folder.hpp"
#include "tests/ui/programs.hpp"
#include "ui/common/text.hpp"

namespace weft::ui::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

constexpr double kGravity = 9.81;

/// A sheet that falls freely for five frames of 0.1 s. What is kept of it is made up, so that a fresh run
/// shows.
weft::Run fallingSheet(const std::string& id, const std::string& name, bool steered = false) {
    const Json parameters = Json::parse(
        R"({"duration": 0.5, "frame_rate": 10, "cloths": [{"sheet": {"size": [1, 1], "vertices": [3, 3]}}]})");
    const RunRecord record{.kind = "cloth",
                           .given = parameters,
                           .resolved = parameters,
                           .device = "cpu",
                           .steered = steered,
                           .frameCount = 6,
                           .result = {{"seconds", 1.5}}};
    const Table series{kSeriesTable,
                       {{{"time", "s"}, NumberCells{0, 0.5}}, {{"made_up", "J"}, NumberCells{7, 8}}}};
    const Scene scene{.vertexCount = 3,
                      .triangles = {{0, 1, 2}},
                      .weldedTo = {0, 1, 2},
                      .parts = {{.vertexCount = 3, .triangleCount = 1}},
                      .frameCount = 6};
    const Animation last{std::make_shared<Scene>(scene), 5, 5, [](std::uint64_t) {
                             return Frame{.index = 5, .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
                         }};
    return {id, name, "", std::make_shared<RunRecord>(record),
            makeResults({std::make_shared<Table>(series)}, last)};
}

class HeadlessExport : public testing::Test {
protected:
    HeadlessExport() {
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
        environment.insert("XDG_CACHE_HOME", fromPath(folder / "cache"));
        environment.insert("XDG_CONFIG_HOME", fromPath(folder / "config"));
        environment.insert("XDG_DATA_HOME", fromPath(folder / "config"));
    }

    /// Saves the project and exports it into "out".
    int run(const QStringList& options = {}) {
        saveProject(folder / "p.weft", project, {});
        const std::string saved = folder.read("p.weft");
        const int status =
            runWith(QStringList{fromPath(folder / "p.weft"), "--export", fromPath(folder / "out")} + options);
        EXPECT_EQ(folder.read("p.weft"), saved);
        EXPECT_FALSE(fs::exists(folder / "config"));
        return status;
    }
    int runWith(const QStringList& arguments) {
        const Outcome outcome = runProgram(WEFT_GUI_PROGRAM, arguments, environment);
        listed = outcome.out.toStdString();
        said = outcome.err.toStdString();
        return outcome.status;
    }
    [[nodiscard]] bool wrote(const std::string& name) const {
        return fs::is_regular_file(folder / ("out/" + name)) && listed.find(name) != std::string::npos;
    }
    [[nodiscard]] double heightIn(const std::string& name) const {
        return readMesh(folder / ("out/" + name)).positions.at(0)[2];
    }

    ScratchFolder folder;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    Project project{.runs = {fallingSheet("run-1", "fall")},
                    .plots = {{.id = "plot-1",
                               .name = "Figure 1",
                               .traces = {{"run-1", kSeriesTable, "time", "made_up"}}}},
                    .exports = {{"export-1", "early.obj", "run-1", 2},
                                {"export-2", "film.mp4", "run-1", {}, {{"size", {64, 48}}}}},
                    .shownRuns = {"run-1"}};
    std::string listed;
    std::string said;
};

TEST_F(HeadlessExport, WritesEverythingWithNoDisplay) {
    const Table measured{"ruler", {{{"height", "m"}, NumberCells{0.25}}}};
    project.datasets.push_back({"data-1", "Lab", makeResults({std::make_shared<Table>(measured)})});
    ASSERT_EQ(run(), 0) << said;
    for (const char* name : {"figures/Figure 1.pdf", "figures/Figure 1.svg", "figures/Figure 1.png",
                             "runs.csv", "runs.npy", "runs/fall/series.csv", "runs/fall/series.npy",
                             "runs/fall/vertices.csv", "runs/fall/last-frame.ply", "runs/fall/last-frame.png",
                             "datasets/Lab/ruler.csv", "datasets/Lab/ruler.npy"})
        EXPECT_TRUE(wrote(name)) << name << " in\n" << listed;
    EXPECT_THAT(folder.read("out/runs/fall/series.csv"), HasSubstr("made_up"));
    EXPECT_THAT(folder.read("out/runs.csv"), HasSubstr("result.seconds"));
    const QImage picture(fromPath(folder / "out/runs/fall/last-frame.png"));
    EXPECT_GT(
        picture.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0).saturation(),
        5);
    EXPECT_NEAR(heightIn("exports/early.obj"), -0.5 * kGravity * 0.2 * 0.2, 0.005);
    EXPECT_EQ(describeVideo(fromPath(folder / "out/exports/film.mp4")), "h264,64,48,10/1,6");
}

TEST_F(HeadlessExport, RerunsAllButSteeredRuns) {
    project.runs.push_back(fallingSheet("run-2", "pulled", true));
    project.plots.clear();
    project.exports.clear();
    ASSERT_EQ(run({"--rerun", "--device", "cpu"}), 0) << said;
    EXPECT_NEAR(heightIn("runs/fall/last-frame.ply"), -0.5 * kGravity * 0.5 * 0.5, 0.01);
    EXPECT_THAT(folder.read("out/runs/fall/series.csv"), Not(HasSubstr("made_up")));
    EXPECT_THAT(listed, HasSubstr("figures/Energy.pdf"));
    EXPECT_EQ(heightIn("runs/pulled/last-frame.ply"), 0);
    EXPECT_THAT(said, HasSubstr("“pulled” was steered by hand"));
}

TEST_F(HeadlessExport, SaysWhatItCannotDrawAndWritesTheRest) {
    environment.insert("__EGL_VENDOR_LIBRARY_FILENAMES", fromPath(folder / "no driver.json"));
    EXPECT_EQ(run(), 0);
    for (const char* words : {"the 3D view cannot be drawn", "xvfb-run", "last-frame.png", "film.mp4"})
        EXPECT_THAT(said, HasSubstr(words));
    EXPECT_FALSE(fs::exists(folder / "out/runs/fall/last-frame.png"));
    EXPECT_TRUE(wrote("figures/Figure 1.png"));
    EXPECT_TRUE(wrote("exports/early.obj"));
}

TEST_F(HeadlessExport, GoesOnAfterAFailure) {
    project.runs = {fallingSheet("run-1", "fall", true)};
    fs::create_directories(folder / "out/runs/fall/series.csv");
    EXPECT_EQ(run(), 1);
    EXPECT_THAT(said, HasSubstr("series.csv: it is a folder"));
    EXPECT_THAT(said,
                HasSubstr("early.obj: the frames of “fall” are not at hand, and it was steered by hand"));
    EXPECT_TRUE(wrote("runs/fall/series.npy"));
    EXPECT_TRUE(wrote("figures/Figure 1.pdf"));
}

TEST_F(HeadlessExport, KeepsAllFilesApartAndInsideItsFolder) {
    project.runs = {fallingSheet("run-1", "../../up"), fallingSheet("run-2", "../../UP")};
    project.plots[0].name = "../../figure";
    project.exports = {{"export-1", "a.obj", "run-1", 5}, {"export-2", "A.OBJ", "run-2", 5}};
    EXPECT_EQ(run(), 0) << said;
    EXPECT_EQ(folder.entries(), fs::exists(folder / "cache") ? 3 : 2);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "out/runs"), {}), 2);
    EXPECT_FALSE(fs::exists(folder / "out/exports/A.OBJ"));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "out/exports"), {}), 2);
}

TEST_F(HeadlessExport, RefusesBadInput) {
    const QString out = fromPath(folder / "out");
    EXPECT_EQ(runWith({fromPath(folder.write("damaged.weft", "PK")), "--export", out}), 2);
    EXPECT_THAT(said, HasSubstr("damaged.weft"));
    EXPECT_EQ(runWith({"--export", out}), 2);
    EXPECT_EQ(run({"--set", "duration=1"}), 2);
    EXPECT_EQ(run({"--device", "abacus"}), 2);
    EXPECT_EQ(runWith({fromPath(folder / "p.weft"), "--rerun"}), 2);
    EXPECT_FALSE(fs::exists(folder / "out"));
}

}  // namespace
}  // namespace weft::ui::test
