#include "tests/project/project_test.hpp"

namespace weft {
namespace {

/// The toy kind lets a triangle fall, at ten frames a second. Its count of frames includes the start.
class ProjectCommands : public ProjectTest {
protected:
    ProjectCommands() : ProjectTest(WEFT_TOY_PROGRAM) {}

    static Json falling(double duration, const std::string& fault = "none") {
        return {{"duration", duration}, {"fault", fault}, {"bodies", {{{"sheet", Json::object()}}}}};
    }

    static ProjectExperiment experiment(const std::string& name, Json parameters) {
        return {"id of " + name, name, {"toy", std::move(parameters)}};
    }

    static weft::Run kept(const std::string& name, RunRecord record, const NumberCells& times) {
        record.kind = "toy";
        record.resolved = falling(1);
        const auto series = std::make_shared<const Table>(Table{kSeriesTable, {{{"time", "s"}, times}}});
        return {name, name, "id of A", std::make_shared<const RunRecord>(std::move(record)),
                makeResults({series})};
    }
};

TEST_F(ProjectCommands, RunsEveryExperimentIntoAFolderOfItsOwn) {
    save({.experiments = {experiment("A", falling(1)), experiment("a", falling(2)),
                          experiment("../up", falling(3))}});
    const std::string before = contentsOf("a.weft");
    const Json results = resultOf({"run", "a.weft", "--out", "out", "--device", "cpu"})["results"];
    ASSERT_EQ(results.size(), 3);
    for (std::size_t i = 0; i < results.size(); ++i) {
        EXPECT_EQ(results[i]["frames"], 10 * (i + 1) + 1);
        EXPECT_TRUE(results[i]["version"].is_string());
        EXPECT_EQ(parseJson(contentsOf(results[i]["folder"].get<std::string>() + "/result.json"))["frames"],
                  10 * (i + 1) + 1);
    }
    EXPECT_EQ(filesIn("out").size(), 3);
    EXPECT_THAT(filesIn("."), ElementsAre("a.weft", "out"));
    EXPECT_EQ(contentsOf("a.weft"), before);
    EXPECT_EQ(resultOf({"run", "a.weft", "--out", "out", "--experiment", "a"})["results"][0]["folder"],
              results[1]["folder"]);
}

TEST_F(ProjectCommands, PicksAndSets) {
    save({.experiments = {experiment("Denim", falling(1)), experiment("Silk", falling(2))}});
    const Json results =
        resultOf({"run", "a.weft", "--experiment", "Silk", "--set", "frame_rate=4"})["results"];
    ASSERT_EQ(results.size(), 1);
    EXPECT_EQ(results[0]["name"], "Silk");
    EXPECT_EQ(results[0]["frames"], 9);
    expectRefusal({"run", "a.weft", "--experiment", "Denin"}, "did you mean \"Denim\"");
    expectRefusal({"run", "a.weft", "--runs"}, "has no kept runs");
    expectRefusal({"run", "a.weft", "--device", "abacus"}, "abacus");
    write("scene.json", R"({"kind": "toy"})");
    expectRefusal({"run", "scene.json", "--runs"}, "need a .weft project");
    write("cut.weft", contentsOf("a.weft").substr(0, 100));
    expectRefusal({"run", "cut.weft"}, "cut.weft is cut short");
}

TEST_F(ProjectCommands, OneFailureDoesNotStopTheRest) {
    save({.experiments = {experiment("A", falling(1, "fail")), experiment("B", falling(-1)),
                          experiment("C", falling(1))}});
    const toy::Ended all = run({"run", "a.weft", "--json"});
    EXPECT_EQ(all.status, 2);
    const Json printed = parseJson(all.out);
    EXPECT_EQ(printed["failed"], 2);
    EXPECT_EQ(printed["results"][0]["error"], "vertex 1 is not finite");
    EXPECT_THAT(all.err, HasSubstr("error: B: duration is -1"));
    EXPECT_EQ(printed["results"][2]["frames"], 11);
    EXPECT_EQ(run({"run", "a.weft", "--experiment", "A", "--experiment", "C"}).status, 1);
}

TEST_F(ProjectCommands, RepeatsKeptRunsAndComparesThem) {
    save({.runs = {kept("stopped", {.ending = RunEnding::Stopped, .frameCount = 3}, {0, 0.1, 0.2}),
                   kept("steered", {.steered = true, .frameCount = 11}, {0, 0.4})}});
    const Json results = resultOf({"run", "a.weft", "--runs", "--device", "cpu"})["results"];
    EXPECT_EQ(results[0]["frames"], 3);
    EXPECT_EQ(results[0]["series"]["identical"], true);
    EXPECT_THAT(results[0]["warnings"], IsEmpty());
    EXPECT_EQ(results[1]["frames"], 11);
    EXPECT_THAT(jsonText(results[1]["warnings"]), HasSubstr("steered by hand"));
    EXPECT_EQ(results[1]["series"]["identical"], false);
    EXPECT_NEAR(results[1]["series"]["largest_difference"].get<double>(), 0.75, 1e-12);
    EXPECT_EQ(results[1]["series"]["in"], "time");
}

TEST_F(ProjectCommands, CtrlCEndsTheList) {
    save({.experiments = {experiment("A", falling(1e12, "warn")), experiment("B", falling(1))}});
    toy::ChildProcess child = start({"run", "a.weft", "--json"});
    child.awaitText("wobbles");
    child.interrupt();
    const toy::Ended ended = child.awaitEnd();
    EXPECT_EQ(ended.status, 130);
    EXPECT_EQ(parseJson(ended.out)["results"].size(), 1);
}

TEST_F(ProjectCommands, ListsAndVerifies) {
    Project project = sample::project();
    project.notes = "\x1b[2J wipes a terminal";
    save(project);
    const Json listed = resultOf({"project", "a.weft"});
    EXPECT_EQ(listed["runs"][0]["record"]["device"], "cuda:1");
    EXPECT_EQ(listed["runs"][0]["tables"][0]["rows"], 50);
    EXPECT_EQ(listed["runs"][0]["frames"], parseJson(R"({"first": 3, "last": 8})"));
    EXPECT_THAT(outputOf({"project", "a.weft"}),
                AllOf(HasSubstr("run \"Run r2\""), HasSubstr("are sound"), Not(HasSubstr("\x1b"))));

    damage(entryAt("/runs/0/results/animation/frames/1"));
    const toy::Ended ended = run({"project", "a.weft"});
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.out, AllOf(HasSubstr("run \"Run r2\""), Not(HasSubstr("are sound"))));
    EXPECT_THAT(ended.err, HasSubstr("run \"Run r1\", frame 4: a.weft is damaged"));
}

}  // namespace
}  // namespace weft
