#include "core/cli/output_folder.hpp"

#include "core/data/npy.hpp"
#include "core/mesh/read_mesh.hpp"
#include "tests/app/program_test.hpp"

namespace weft::toy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OutputFolder : public ProgramTest {
protected:
    OutputFolder() : ProgramTest(WEFT_TOY_PROGRAM) {}

    [[nodiscard]] double heightIn(const std::string& file) const {
        return readMesh(path() / file).positions[0][2];
    }
};

TEST_F(OutputFolder, HoldsTheResultTheSeriesAndTheLastFrame) {
    const Json result = resultOf({"toy", "--frame_rate", "2", "--out", "a/é"});
    EXPECT_THAT(filesIn("a/é"), ElementsAre("final.obj", "result.json", "series.csv", "series.npy"));
    EXPECT_EQ(parseJson(contentsOf("a/é/result.json")).dump(), result.dump());
    EXPECT_EQ(contentsOf("a/é/series.csv"), "time (s),\"height, mean (m)\"\n0,-0\n0.5,-1.25\n1,-5\n");
    EXPECT_EQ(std::get<NumberCells>(readNpyColumns(contentsOf("a/é/series.npy")).at(1).cells),
              (NumberCells{0, -1.25, -5}));
    EXPECT_EQ(heightIn("a/é/final.obj"), -5);
}

TEST_F(OutputFolder, HoldsTablesAndNamesTheRunsOwnFiles) {
    cli::OutputFolder output(path() / "o", "", Json::object());
    output.table({"gaps", {{{"size"}, CountCells{1}}}});
    output.table({"gaps", {{{"size"}, CountCells{2, 4}}}});
    output.table({"Sorted", {{{"key"}, NumberCells{0.5}}}});
    writeFileAtomically(output.claim("sorted.npy"), "keys");
    EXPECT_THAT(output.finish(Json::object()),
                ElementsAre(HasSubstr("wrote sorted.npy, gaps.csv, gaps.npy, Sorted-2.csv")));
    EXPECT_EQ(contentsOf("o/gaps.csv"), "size\n2\n4\n");
    EXPECT_EQ(std::get<CountCells>(readNpyColumns(contentsOf("o/gaps.npy")).at(0).cells), (CountCells{2, 4}));
}

TEST_F(OutputFolder, NeverReplacesAnInput) {
    write("o/keys.npy", "mine");
    cli::OutputFolder output(path() / "o", "", {{"input", (path() / "o/../o/keys.npy").string()}});
    EXPECT_THROW(output.claim("keys.npy"), BadInput);
    output.table({"keys", {{{"key"}, CountCells{1}}}});
    EXPECT_THROW(output.finish(Json::object()), BadInput);
    EXPECT_EQ(contentsOf("o/keys.npy"), "mine");
}

TEST_F(OutputFolder, AnAnimationEndsWhereItsRunFailed) {
    for (const char* format : {"glb", "pc2"})
        EXPECT_EQ(run({"toy", "--fault", "fail", "--out", "o", "--frames", format}).status, 1);
    EXPECT_EQ(heightIn("o/animation.glb"), 0);
    EXPECT_THAT(contentsOf("o/animation.glb"), HasSubstr(R"(["frame 1","frame 2"])"));
    const std::string cache = contentsOf("o/animation.pc2");
    EXPECT_EQ(cache.size(), 32U + 3 * 3 * 12);
    EXPECT_EQ(cache.at(28), 3);

    const std::string result = contentsOf("o/result.json");
    expectRefusal({"toy", "--duration", "1e6", "--out", "o", "--frames", "glb"}, "limit of 2048");
    EXPECT_EQ(contentsOf("o/result.json"), result);
}

TEST_F(OutputFolder, ReplacesEarlierFramesAndNothingElse) {
    resultOf({"toy", "--out", "o", "--frames", "obj"});
    EXPECT_EQ(filesIn("o/frames").size(), 11U);
    for (const std::string name :
         {"99999.obj", "100000.obj", "20250131.obj", "00003.png", "7.obj", "skirt.obj"}) {
        write("o/frames/" + name, "");
    }
    resultOf({"toy", "--frame_rate", "1", "--out", "o", "--frames", "ply"});
    EXPECT_THAT(filesIn("o/frames"),
                ElementsAre("00000.ply", "00001.ply", "00003.png", "20250131.obj", "7.obj", "skirt.obj"));
    EXPECT_EQ(heightIn("o/frames/00001.ply"), -5);
    EXPECT_THAT(run({"toy", "--out", "o"}).err, HasSubstr("from an earlier run: frames"));
}

TEST_F(OutputFolder, BadInputLeavesAnEarlierRunAlone) {
    const Json result = resultOf({"toy", "--out", "o", "--frames", "obj"});
    expectRefusal({"toy", "--out", "o", "--frames", "obj", "--duration", "-1"}, "duration");
    expectRefusal({"toy", "--out", "o", "--frames", "obj", "--bodies.0.mesh", "o/frames/00010.obj"},
                  "own input");
    EXPECT_EQ(filesIn("o/frames").size(), 11U);
    EXPECT_EQ(parseJson(contentsOf("o/result.json")).dump(), result.dump());
}

TEST_F(OutputFolder, AFailedRunKeepsWhatItMade) {
    EXPECT_EQ(run({"toy", "--fault", "fail", "--out", "o", "--frames", "obj"}).status, 1);
    EXPECT_THAT(filesIn("o/frames"), ElementsAre("00000.obj", "00001.obj", "00002.obj"));
    EXPECT_THAT(contentsOf("o/series.csv"), HasSubstr("\n0.2,"));
    EXPECT_EQ(parseJson(contentsOf("o/result.json"))["error"].dump(), R"("vertex 1 is not finite")");
}

TEST_F(OutputFolder, IsRefusedBeforeTheRunIfItCannotBeWritten) {
    write("taken", "a file");
    write("o/frames", "a file");
    expectRefusal({"toy", "--fault", "hang", "--out", "taken"}, "taken");
    expectRefusal({"toy", "--fault", "hang", "--out", "taken/below"}, "taken/below");
    expectRefusal({"toy", "--fault", "hang", "--out", "o", "--frames", "obj"}, "o/frames");
    EXPECT_EQ(contentsOf("taken"), "a file");
}

}  // namespace
}  // namespace weft::toy
