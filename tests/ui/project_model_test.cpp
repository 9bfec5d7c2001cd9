#include "ui/session/project_model.hpp"

#include <gtest/gtest.h>

#include <random>

namespace weft::ui {
namespace {

std::string namesIn(const ProjectModel& model) {
    std::string names;
    for (const Plot& plot : model.project().plots) names += plot.id + '=' + plot.name + ' ';
    return names + model.project().notes;
}

TEST(ProjectModel, UndoAndRedoRetraceRandomEdits) {
    std::seed_seq seed{4};
    std::mt19937 random(seed);
    ProjectModel model;
    std::vector<std::string> states{namesIn(model)};
    std::vector<ProjectModel::Revision> revisions{model.revision()};
    for (int edit = 0; edit < 300; ++edit) {
        const std::vector<Plot>& plots = model.project().plots;
        const auto choice = plots.empty() ? 0 : random() % 4;
        const std::string id = choice < 2 ? model.newId("plot") : plots[random() % plots.size()].id;
        choice == 3 ? model.remove<Plot>("Remove", id) : model.put("Put", Plot{id, std::to_string(edit)});
        states.push_back(namesIn(model));
        revisions.push_back(model.revision());
    }
    for (std::size_t state = states.size() - 1; state-- > 0;) {
        model.history().undo();
        ASSERT_EQ(namesIn(model), states[state]);
        ASSERT_EQ(model.revision(), revisions[state]);
    }
    for (std::size_t state = 1; state < states.size(); ++state) {
        model.history().redo();
        ASSERT_EQ(namesIn(model), states[state]);
    }
}

TEST(ProjectModel, ARunThatArrivesSurvivesUndoAndSparesRedo) {
    ProjectModel model;
    model.put("Keep", weft::Run{"run-1", "first"});
    model.setNotes("a note");
    model.history().undo();
    model.putUnasked(weft::Run{"run-2", "second"});
    model.history().undo();
    ASSERT_EQ(model.project().runs.size(), 1U);
    EXPECT_EQ(model.project().runs[0].name, "second");

    model.history().redo();
    model.history().redo();
    EXPECT_EQ(model.project().runs[0].name, "first");
    EXPECT_EQ(model.project().notes, "a note");
}

TEST(ProjectModel, AGestureIsUndoneAsOneButOnlyForItsItem) {
    ProjectModel model;
    model.replace({.plots = {{"plot-1", "a"}, {"plot-2", "b"}}});
    model.put("Zoom", Plot{"plot-1", "a1"}, "zoom");
    model.put("Zoom", Plot{"plot-2", "b1"}, "zoom");
    model.put("Zoom", Plot{"plot-2", "b2"}, "zoom");
    model.history().undo();
    EXPECT_EQ(namesIn(model), "plot-1=a1 plot-2=b ");
}

TEST(ProjectModel, ANewIdIsNoneThatATraceStillNames) {
    ProjectModel model;
    model.replace({.plots = {{.id = "plot-2", .traces = {{.source = "run-9"}}}}});
    EXPECT_EQ(model.newId("run"), "run-10");
}

}  // namespace
}  // namespace weft::ui
