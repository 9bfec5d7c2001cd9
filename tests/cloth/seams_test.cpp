#include "core/cloth/prepare/seams.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "core/io/errors.hpp"
#include "tests/cloth/mesh_files.hpp"
#include "tests/cloth/setup_text.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

using std::numbers::pi;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

// 6 7 8
// 3 4 5
// 0 1 2
constexpr const char* kSheet = R"({"sheet": {"vertices": [3, 3]}})";

class Seams : public testing::Test {
protected:
    /// Each stitch in vertex numbers: "0-2", or "3-5:8 0.25" for a quarter of the way from 5 to 8.
    std::vector<std::string> sew(const std::string& cloths, const std::string& seams) {
        const cloth::Setup setup =
            setupFrom(R"({"cloths": [)" + cloths + R"(], "seams": [)" + seams + "]}", folder / "");
        const Geometry geometry = prepareGeometry(setup, [](const Diagnostic&) {});
        stitches =
            resolveSeams(geometry, setup, [this](const Diagnostic& said) { warnings += said.message; });
        std::vector<std::string> texts;
        for (const Stitch& stitch : stitches) {
            texts.push_back(
                fmt::format("{}-{}", geometry.vertexOf[stitch.node], geometry.vertexOf[stitch.from]));
            if (stitch.to != stitch.from)
                texts.back() += fmt::format(":{} {:.3g}", geometry.vertexOf[stitch.to], stitch.share);
        }
        return texts;
    }

    /// Vertices 0 to 3 go round one end and 5 to 8 round the other; 4 and 9 are welded to 0 and 5.
    std::string tube(const char* name, double turn, double z) const {
        folder.write(name, gridObj(5, 2, [&](int i, int j) {
                         return Point{std::cos(turn * i), std::sin(turn * i), z + j};
                     }));
        return fmt::format(R"({{"mesh": "{}"}})", name);
    }

    ScratchFolder folder;
    std::vector<Stitch> stitches;
    std::string warnings;
};

TEST_F(Seams, MatchingNodesGetOneStitchEach) {
    EXPECT_THAT(sew(kSheet, R"({"from": {"side": "left"}, "to": {"side": "right"}})"),
                ElementsAre("0-2", "3-5", "6-8"));
    EXPECT_EQ(stitches[0].closingTime, 0.2);
    EXPECT_THAT(sew(kSheet, R"({"from": {"side": "top"}, "to": {"side": "bottom"}, "time": 0.25},
                               {"from": {"side": "bottom"}, "to": {"side": "top"}})"),
                ElementsAre("6-0", "7-1", "8-2"));
    EXPECT_EQ(stitches[2].closingTime, 0.25);
    EXPECT_EQ(warnings, "");
}

TEST_F(Seams, UnequalRunsMatchByTheirShareOfTheLength) {
    folder.write("uneven.obj", gridObj(2, 3, [](int i, int j) { return Point{2.0 + i, j * j * 1.0, 0}; }));
    EXPECT_THAT(sew(std::string(kSheet) + R"(, {"mesh": "uneven.obj"})",
                    R"({"from": {"side": "right"}, "to": {"cloth": 1, "vertices": [4, 0]}})"),
                ElementsAre("2-9", "11-2:5 0.5", "5-11:13 0.333", "8-13"));
}

TEST_F(Seams, APanelThatIsTurnedOverIsNotTwistedUnlessAskedFor) {
    const std::string cloths =
        std::string(kSheet) +
        R"(, {"sheet": {"vertices": [3, 3]}, "rotate": [180, 0, 0], "translate": [0, 0, 1]})";
    const std::string runs = R"("from": {"side": "left"}, "to": {"cloth": 1, "side": "left"})";
    EXPECT_THAT(sew(cloths, "{" + runs + "}"), ElementsAre("0-15", "3-12", "6-9"));
    EXPECT_THAT(sew(cloths, R"({"direction": "same", )" + runs + "}"), ElementsAre("0-9", "3-12", "6-15"));
    EXPECT_THAT(
        sew(kSheet, R"({"from": {"side": "left"}, "to": {"side": "right"}, "direction": "opposite"})"),
        ElementsAre("0-8", "3-5", "6-2"));
    EXPECT_EQ(warnings, "");
    sew(cloths, R"({"from": {"side": "left"}, "to": {"cloth": 1, "side": "top"}})");
    EXPECT_THAT(warnings, HasSubstr("seams.0: its runs start at right angles"));
}

TEST_F(Seams, AHalfCircleSkirtClosesWaistToWaist) {
    folder.write("half.obj", gridObj(9, 2, [](int i, int j) {
                     return Point{(0.2 + j) * std::cos(pi * i / 8), (0.2 + j) * std::sin(pi * i / 8), 0};
                 }));
    for (const char* ends : {"[8, 17]", "[17, 8]"}) {
        EXPECT_THAT(sew(R"({"mesh": "half.obj"})",
                        fmt::format(R"({{"from": {{"vertices": [0, 9]}}, "to": {{"vertices": {}}}}})", ends)),
                    ElementsAre("0-8", "9-17"));
    }
}

TEST_F(Seams, ADartClosesFromTheVertexThatItsRunsShare) {
    for (const char* from : {"[0, 2]", "[2, 0]"}) {
        for (const char* to : {"[0, 6]", "[6, 0]"}) {
            EXPECT_THAT(sew(kSheet, fmt::format(R"({{"from": {{"vertices": {}}}, "to": {{"vertices": {}}}}})",
                                                from, to)),
                        UnorderedElementsAre("1-3", "2-6"));
        }
    }
}

TEST_F(Seams, ViaTakesTheLongerWayRound) {
    EXPECT_THAT(sew(std::string(kSheet) + R"(, {"sheet": {"vertices": [7, 2]}, "translate": [0, 2, 0]})",
                    R"({"from": {"vertices": [0, 2], "via": 7}, "to": {"cloth": 1, "side": "bottom"}})"),
                ElementsAre("0-9", "3-10", "6-11", "7-12", "8-13", "5-14", "2-15"));
}

TEST_F(Seams, WholeOpeningsJoinWhicheverWayTheyAreNumbered) {
    const std::string seam = R"({"from": {"vertices": [5, 9]}, "to": {"cloth": 1, "vertices": [0, 0]}})";
    EXPECT_THAT(sew(tube("a.obj", pi / 2, 0) + "," + tube("b.obj", pi / 2, 2), seam),
                UnorderedElementsAre("5-10", "6-11", "7-12", "8-13"));
    EXPECT_THAT(sew(tube("a.obj", pi / 2, 0) + "," + tube("b.obj", -pi / 2, 2), seam),
                UnorderedElementsAre("5-10", "6-13", "7-12", "8-11"));
    EXPECT_EQ(warnings, "");
}

TEST_F(Seams, RefusalsNameTheSeamAndTheCause) {
    folder.write("stray.obj", "v 9 9 9\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 2 3 4\n");
    const std::string cloths =
        std::string(kSheet) + "," + tube("tube.obj", pi / 2, 1) + R"(, {"mesh": "stray.obj"})";
    const std::pair<const char*, const char*> refusals[] = {
        {R"({"cloth": 3, "side": "left"})", "cloth is 3, but the cloths are numbered 0 to 2"},
        {R"({"cloth": 1, "side": "left"})", "only a sheet has named sides"},
        {R"({"side": "front"})", "left"},
        {R"({})", "exactly one of side"},
        {R"({"side": "right", "via": 5})", "via goes with vertices"},
        {R"({"vertices": [2, 9]})", "no vertex 9"},
        {R"({"vertices": [2, 4]})", "vertex 4 is not on the boundary"},
        {R"({"vertices": [1, 7]})", "equally long"},
        {R"({"vertices": [2, 8], "via": 8})", "does not lie between"},
        {R"({"vertices": [1, 3]})", "overlap"},
        {R"({"cloth": 1, "vertices": [0, 6]})", "different openings"},
        {R"({"cloth": 2, "vertices": [0, 1]})", "no face of cloths.2 uses vertex 0"},
    };
    for (const auto& [run, cause] : refusals) {
        const std::string seam = fmt::format(R"({{"from": {{"side": "left"}}, "to": {}}})", run);
        EXPECT_THAT(messageOf<BadInput>([&] { sew(cloths, seam); }),
                    testing::AllOf(HasSubstr("seams.0"), HasSubstr(cause)));
    }
}

TEST(Taper, NarrowsASheetTowardsItsTop) {
    const Geometry geometry = prepareGeometry(
        setupFrom(R"({"cloths": [{"sheet": {"size": [4, 2], "vertices": [2, 3], "taper": 0.5}}]})"), {});
    EXPECT_THAT(geometry.vertexStart, ElementsAre(Point{-2, -1, 0}, Point{2, -1, 0}, Point{-1.5, 0, 0},
                                                  Point{1.5, 0, 0}, Point{-1, 1, 0}, Point{1, 1, 0}));
}

}  // namespace
}  // namespace weft::cloth
