#include <atomic>
#include <future>

#include "core/project/comparison.hpp"
#include "tests/project/project_test.hpp"

namespace weft {
namespace {

using RoundTrip = ProjectTest;
using sample::dump;

TEST_F(RoundTrip, KeepsEverything) {
    const Project project = sample::project();
    EXPECT_THAT(save(project), IsEmpty());
    EXPECT_EQ(dump(open()), dump(project));

    EXPECT_THAT(save(open(), "b.weft"), IsEmpty());
    EXPECT_EQ(dump(open("b.weft")), dump(project));
    EXPECT_EQ(entriesOf("b.weft"), entriesOf("a.weft"));
    EXPECT_THAT(filesIn("."), ElementsAre("a.weft", "b.weft"));
    EXPECT_EQ(open().experiments.front().experiment.base, path());
}

TEST_F(RoundTrip, KeepsAnEmptyProject) {
    save({});
    EXPECT_EQ(dump(open()), dump({}));
}

TEST_F(RoundTrip, KnowsAProjectByItsNameOrItsStart) {
    save({}, "renamed.bak");
    EXPECT_TRUE(isProjectFile(path() / "renamed.bak"));
    EXPECT_TRUE(isProjectFile(path() / "ABSENT.WEFT"));
    EXPECT_FALSE(isProjectFile(write("scene.json", R"({"kind": "cloth"})")));
    writeZip({{"word/document.xml", "text"}}, "letter.docx");
    EXPECT_FALSE(isProjectFile(path() / "letter.docx"));
}

TEST_F(RoundTrip, ResultsOutliveTheirFile) {
    save(sample::project());
    const Project replaced = open();
    const Project removed = open();
    save(replaced);
    save({});
    EXPECT_EQ(dump(replaced), dump(sample::project()));

    std::filesystem::remove(path() / "a.weft");
    save(removed, "b.weft");
    EXPECT_EQ(dump(open("b.weft")), dump(sample::project()));
}

TEST_F(RoundTrip, ThreadsReadAndSaveAtOnce) {
    save(sample::project());
    const Project project = open();
    std::vector<std::future<std::string>> dumps(8);
    for (auto& each : dumps) {
        each = std::async(std::launch::async, [&] {
            save(project);
            return dump(project);
        });
    }
    for (auto& each : dumps) EXPECT_EQ(each.get(), dump(sample::project()));
    EXPECT_EQ(dump(open()), dump(sample::project()));
}

TEST_F(RoundTrip, StoresEqualContentsOnce) {
    Project project;
    for (const char* id : {"a", "b", "c"}) {
        project.runs.push_back(
            sample::run(id, makeResults({sample::series(9, 2)}, sample::animation(4, 0, 1))));
    }
    save(project);
    const std::string names = outputOf({"unzip", "-Z1", "a.weft"});
    EXPECT_EQ(std::count(names.begin(), names.end(), '\n'), 5) << names;  // JSON, table, scene, two frames
}

TEST_F(RoundTrip, SavingAgainMakesNoFrameAgain) {
    std::atomic<int> made = 0;
    Animation counted = sample::animation(4, 0, 9);
    counted.frame = [&made, frame = counted.frame](std::uint64_t index) {
        ++made;
        return frame(index);
    };
    const Project project{.runs = {sample::run("r", makeResults({}, counted))}};
    save(project);
    made = 0;
    save(project);
    EXPECT_EQ(made, 0);
    EXPECT_EQ(dump(open()), dump(project));
}

TEST_F(RoundTrip, CopiesEntriesAsAnotherProgramPackedThem) {
    const Project project{.runs = {sample::run("r", makeResults({}, sample::animation(500, 1, 1)))}};
    save(project);
    const std::string frame = entryAt("/runs/0/results/animation/frames/0");
    const auto packedIn = [&](const char* name) { return store::Archive(path() / name).readPacked(frame); };
    outputOf({"sh", "-c", "unzip -q a.weft -d parts && cd parts && zip -q -9 -r ../b.weft ."});
    ASSERT_LT(packedIn("b.weft").size(), packedIn("a.weft").size());

    save(open("b.weft"), "c.weft");
    EXPECT_EQ(packedIn("c.weft"), packedIn("b.weft"));
    EXPECT_EQ(dump(open("c.weft")), dump(project));
    outputOf({"unzip", "-t", "c.weft"});
}

TEST_F(RoundTrip, UnzipAndNumPyReadIt) {
    save(sample::project());
    outputOf({"unzip", "-q", "a.weft"});
    outputOf({"/usr/bin/python3", "-c", R"(
import hashlib, json, numpy as np
def refuse(word): raise ValueError(word)
project = json.load(open("project.json", encoding="utf-8"), parse_constant=refuse)
assert (project["format"], project["format_version"]) == ("weft-project", 1)
run = project["runs"][0]
assert run["record"]["given"]["seed"] == 2**64 - 1
series, odd = (np.load(table["entry"]) for table in run["results"]["tables"])
assert np.allclose(series["wave 2"], np.sin(2 * np.arange(50)), rtol=0, atol=1e-15)
assert odd["prime"][1] == 2**64 - 1 and odd["word"][1] == run["record"]["result"]["warnings"][0]
entry = run["results"]["animation"]["frames"][-1]
with open(entry, "rb") as file:
    line = file.readline()
    file.seek(len(line) + json.loads(line)["positions"]["npy"])
    assert (np.load(file)[:, 2] == -1 / (np.arange(5) + 3.0)).all()
assert entry == "frames/" + hashlib.sha256(open(entry, "rb").read()).hexdigest() + ".arrays"
)"});
}

TEST_F(RoundTrip, SkipsWhatALaterVersionAdded) {
    save(sample::project());
    Entries entries = entriesOf();
    Json json = parseJson(entries[store::kJsonEntry]);
    json["sweeps"] = {1, 2};
    json["runs"][0]["record"]["energy_used"] = 3;
    entries[store::kJsonEntry] = jsonText(json);
    entries["sweeps/1"] = "more";
    writeZip(entries);
    EXPECT_EQ(dump(open()), dump(sample::project()));
}

Words linesOf(const std::vector<Difference>& found) {
    Words lines;
    for (const Difference& difference : found) {
        lines.push_back(difference.path);
        for (const std::string& value : difference.values) lines.back() += "|" + value;
    }
    return lines;
}

TEST(Differences, ListWhatIsNotTheSameInAll) {
    const RunRecord a{
        .resolved = parseJson(
            R"({"t": 2.0, "g": [0, 1], "seed": 18446744073709551615, "parts": [{"is": "silk"}], "more": []})")};
    const RunRecord b{
        .resolved = parseJson(
            R"({"t": 2, "g": [0, 1.5], "seed": 18446744073709551614, "parts": [{"is": "wool"}, {"is": "silk"}], "more": []})")};
    EXPECT_THAT(linesOf(differences({&a, &b, &a})),
                ElementsAre("g|[0, 1]|[0, 1.5]|[0, 1]",
                            "seed|18446744073709551615|18446744073709551614|18446744073709551615",
                            "parts.0.is|silk|wool|silk", "parts.1.is||silk|"));
    EXPECT_THAT(differences({&a, &a}), IsEmpty());
    EXPECT_THAT(differences({}), IsEmpty());
}

TEST_F(RoundTrip, FilesDifferByTheirContents) {
    const auto recordWith = [&](const std::string& name, const std::string& bytes) {
        write(name, bytes);
        const Captured captured =
            capture(sample::kinds().front().parameters, {"files", {{"mesh", name}}, path()});
        return RunRecord{.resolved = captured.parameters, .inputs = captured.inputs};
    };
    const RunRecord first = recordWith("a.obj", "abc");
    const RunRecord renamed = recordWith("b.obj", "abc");
    const RunRecord edited = recordWith("a.obj", "");
    EXPECT_THAT(differences({&first, &renamed}), IsEmpty());
    EXPECT_THAT(linesOf(differences({&first, &edited})),
                ElementsAre("mesh|a.obj (ba7816bf)|a.obj (e3b0c442)"));
}

}  // namespace
}  // namespace weft
