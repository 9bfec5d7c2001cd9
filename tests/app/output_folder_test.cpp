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
    EXPECT_EQ(heightIn("a/é/final.obj"), -5);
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
