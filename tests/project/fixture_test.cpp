#include <cmath>

#include "core/mesh/read_mesh.hpp"
#include "core/project/inspect_project.hpp"
#include "tests/project/project_test.hpp"

// format-1.weft stands for the projects that users have saved. It is never made again, and every later
// version must pass these tests.

namespace weft {
namespace {

constexpr double kGravity = 9.81;
constexpr double kFlagMass = 0.3 * 0.3 * 0.2;  // kg

class FormatOne : public ProjectTest {
protected:
    FormatOne() { copy_file(std::filesystem::path(WEFT_FIXTURES) / "format-1.weft", path() / "a.weft"); }
};

TEST_F(FormatOne, HasItsExperimentsAndTheirFiles) {
    const Project project = open();
    ASSERT_EQ(project.experiments.size(), 2);
    const ProjectExperiment& hang = project.experiments[1];
    EXPECT_EQ(hang.name, "Hang");
    EXPECT_EQ(hang.id, project.currentExperiment);
    EXPECT_EQ(hang.experiment.kind, "cloth");
    EXPECT_EQ(hang.experiment.parameters["cloths"][0]["fabric"], "denim");
    unpack(hang.inputs, cache());
    EXPECT_EQ(readMesh(hang.experiment.base / "flag.obj").triangles.size(), 18);
}

TEST_F(FormatOne, HasItsRecords) {
    const Project project = open();
    ASSERT_EQ(project.runs.size(), 2);
    EXPECT_EQ(project.runs[1].name, "Hang, stopped");
    EXPECT_EQ(project.runs[1].experiment, project.experiments[1].id);
    const RunRecord& record = *project.runs[1].record;
    EXPECT_EQ(record.ending, RunEnding::Stopped);
    EXPECT_EQ(record.frameCount, 4);
    EXPECT_EQ(record.device, "cpu");
    EXPECT_EQ(record.version, "0.1.0");
    EXPECT_EQ(record.started, "2026-12-25T19:15:00Z");
    EXPECT_EQ(record.given["duration"], 0.5);
    EXPECT_EQ(record.resolved["gravity"][2], -kGravity);
    EXPECT_EQ(record.result["vertices"], 16);
    EXPECT_EQ(filesOf(record.inputs).at(0).sha256,
              "09fca0fac4f8db14dbd7eed813b4384a8d61ab944be3ef22796fff72f4d95b15");

    const Animation kept = project.runs[1].results->animation().value_or(Animation());
    ASSERT_EQ(kept.first, 3);
    EXPECT_THAT(kept.frame(3).pinned, ElementsAre(0, 3));
}

TEST_F(FormatOne, HasTheSeriesAndTheFramesOfAFreeFall) {
    const auto results = open().runs.at(0).results;
    const std::vector<Column> series = results->table("series")->columns;
    const Animation animation = results->animation().value_or(Animation());
    ASSERT_EQ(animation.last, 4);
    EXPECT_EQ(series.at(1).quantity, (Quantity{"kinetic", "J", "energy"}));
    for (std::uint64_t index = 0; index <= animation.last; ++index) {
        const double time = static_cast<double>(index) / 20;
        const double speed = kGravity * time;
        const Frame frame = animation.frame(index);
        EXPECT_EQ(frame.time, time);
        EXPECT_NEAR(frame.positions.at(15)[2], 1 - speed * time / 2, 2e-3);
        EXPECT_NEAR(frame.fields.at(1).at(15), speed, 3e-3);  // it lags by half a step
        EXPECT_NEAR(std::get<NumberCells>(series[1].cells).at(index), kFlagMass * speed * speed / 2, 1e-4);
        EXPECT_EQ(frame.shapes.at(0).kind, Shape::Kind::Sphere);
        EXPECT_EQ(frame.shapes.at(0).size[0], 0.25);
    }
    EXPECT_EQ(animation.scene->triangles.size(), 18);
    EXPECT_EQ(animation.scene->parts.at(0).name, "flag.obj");
    EXPECT_EQ(animation.scene->fields.at(1).name, "speed");
    EXPECT_EQ(animation.scene->bodies.at(0).positions.at(1), (Point{1, 0, 0}));
}

TEST_F(FormatOne, HasItsDataPlotsExportsAndNotes) {
    const Project project = open();
    const std::vector<Column> measured = project.datasets.at(0).results->table("Messung")->columns;
    EXPECT_EQ(measured.at(1).quantity, (Quantity{"Höhe", "m"}));
    EXPECT_THAT(std::get<NumberCells>(measured.at(1).cells), ElementsAre(1, testing::IsNan(), 0.8));
    EXPECT_THAT(std::get<CountCells>(measured.at(2).cells), ElementsAre(0, 1, UINT64_MAX));
    EXPECT_THAT(std::get<TextCells>(measured.at(3).cells), ElementsAre("A", "布", "=1+1"));

    const Plot energy{
        .id = "p1",
        .name = "Energy",
        .traces = {{"", "series", "time", "kinetic"}, {"d1", "Messung", "Zeit", "Höhe", "", "measured"}},
        .x = {"t", false, {{0, 0.2}}},
        .y = {"", true},
        .paper = {85, 60, 600}};
    EXPECT_EQ(project.plots.at(0), energy);
    EXPECT_EQ(project.plots.at(1).style, PlotStyle::Histogram);
    EXPECT_EQ(project.plots.at(1).bins, 12);
    EXPECT_EQ(project.exports.at(0).name, "drop.ply");
    EXPECT_EQ(project.exports.at(0).frame, 4);
    EXPECT_EQ(project.exports.at(1).frame, std::nullopt);
    EXPECT_EQ(project.notes, "Fällt frei.\nSecond line.");
    EXPECT_THAT(project.shownRuns, ElementsAre("r1", "r2"));
}

TEST_F(FormatOne, LosesNothingWhenSavedAgain) {
    const std::string before = sample::dump(open());
    EXPECT_THAT(save(open()), IsEmpty());
    EXPECT_EQ(sample::dump(open()), before);
    EXPECT_THAT(inspectProject(path() / "a.weft")["problems"], IsEmpty());
}

TEST_F(FormatOne, RerunsAndLeavesNothingBehind) {
    create_directory(path() / "temporary");
    Words command{"TMPDIR=temporary", WEFT_PROGRAM, "run", "a.weft", "--device", "cpu"};
    const Json experiments = resultOf(command)["results"];
    EXPECT_NEAR(experiments[0]["centre_of_mass"][2].get<double>(), 1 - kGravity * 0.2 * 0.2 / 2, 2e-3);
    EXPECT_EQ(experiments[1]["frames"], 10);

    command.emplace_back("--runs");
    const Json runs = resultOf(command)["results"];
    EXPECT_NEAR(runs[0]["centre_of_mass"][2].get<double>(), 1 - kGravity * 0.2 * 0.2 / 2, 2e-3);
    EXPECT_EQ(runs[1]["series"]["rows"], 4);
    EXPECT_THAT(filesIn("temporary"), IsEmpty());
    EXPECT_THAT(filesIn("."), ElementsAre("a.weft", "temporary"));
}

}  // namespace
}  // namespace weft
