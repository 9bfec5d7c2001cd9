#include <gmock/gmock.h>

#include "core/io/errors.hpp"
#include "core/mesh/mesh_sequence.hpp"
#include "core/mesh/numbered_files.hpp"
#include "core/mesh/read_mesh.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

NumberedFiles numberedAmong(std::initializer_list<const char*> names) {
    const ScratchFolder folder;
    for (const char* name : names) folder.write(name, "");
    NumberedFiles found = findNumberedFiles(folder / *names.begin());
    for (std::filesystem::path& file : found.files) file = file.filename();
    return found;
}

MeshSequence sequenceOf(const std::vector<std::string>& texts, std::uint64_t mostBytes = kMaxSequenceBytes) {
    const ScratchFolder folder;
    std::vector<std::filesystem::path> files;
    files.reserve(texts.size());
    for (const std::string& text : texts)
        files.push_back(folder.write(std::to_string(files.size()) + ".obj", text));
    return readMeshSequence(files, mostBytes);
}

std::string square(std::string_view faces) {
    return std::string(kSquare).append(faces);
}

TEST(NumberedFiles, ComeInTheOrderOfTheirNumbersWithoutStrangers) {
    const NumberedFiles found =
        numberedAmong({"walk10.obj", "walk9.obj", "walk11.OBJ", "walk8.obj", "walk8.mtl", "walk.obj",
                       "run7.obj", "walk7 (copy).obj", "._walk7.obj", "walk7.obj.bak"});
    EXPECT_THAT(found.files, ElementsAre("walk8.obj", "walk9.obj", "walk10.obj", "walk11.OBJ"));
    EXPECT_EQ(found.gap, "");
}

TEST(NumberedFiles, TheLastNumberThatVariesCounts) {
    EXPECT_THAT(numberedAmong({"00001.ply", "00000.ply"}).files, ElementsAre("00000.ply", "00001.ply"));
    EXPECT_THAT(numberedAmong({"take2_01.obj", "take2_02.obj", "take1_01.obj"}).files,
                ElementsAre("take2_01.obj", "take2_02.obj"));
    EXPECT_THAT(numberedAmong({"a.02.v3.obj", "a.01.v3.obj"}).files,
                ElementsAre("a.01.v3.obj", "a.02.v3.obj"));
}

TEST(NumberedFiles, OnlyAnUnevenStepIsAGap) {
    EXPECT_EQ(numberedAmong({"1.obj", "3.obj", "5.obj"}).gap, "");
    EXPECT_THAT(numberedAmong({"1.obj", "3.obj", "4.obj"}).gap, HasSubstr("from 1.obj to 3.obj"));
}

TEST(NumberedFiles, RefusalsNameTheFile) {
    EXPECT_THAT(messageOf<BadInput>([] {
                    numberedAmong({"body.obj", "body1.obj"});
                }),
                HasSubstr("body.obj is not one of a sequence"));
    EXPECT_THAT(messageOf<BadInput>([] { numberedAmong({"1.obj"}); }),
                HasSubstr("1.obj is not one of a sequence"));
    EXPECT_THAT(messageOf<BadInput>([] {
                    numberedAmong({"a1.obj", "a01.obj"});
                }),
                HasSubstr("a1.obj and a01.obj have the same number"));
    const ScratchFolder folder;
    EXPECT_THAT(messageOf<BadInput>([&] { findNumberedFiles(folder / "a####.obj"); }),
                HasSubstr("a####.obj is not a file"));
}

TEST(MeshSequence, AQuadMayBeCutAnotherWayInEachFrame) {
    const std::string dentAtSecond = "v 0 0 0\nv 0.3 0.7 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
    const std::string dentAtThird = "v 0 0 0\nv 1 0 0\nv 0.3 0.3 0\nv 0 1 0\nf 1 2 3 4\n";
    const ScratchFolder folder;
    ASSERT_NE(readMesh(folder.write("a.obj", dentAtSecond)).triangles,
              readMesh(folder.write("b.obj", dentAtThird)).triangles);
    const MeshSequence sequence = sequenceOf({dentAtSecond, dentAtThird});
    EXPECT_EQ(sequence.triangles.size(), 2U);
    EXPECT_EQ(sequence.frames[1][2], (Point{0.3, 0.3, 0}));
}

TEST(MeshSequence, OtherFacesAreRefusedByName) {
    const std::string first = square("f 1 2 3\nf 1 3 4\n");
    EXPECT_THAT(messageOf<BadInput>([&] {
                    sequenceOf({first, first, square("f 1 2 3\n")});
                }),
                HasSubstr("2.obj has 4 vertices and 1 triangles, but 0.obj has 4 and 2"));
    EXPECT_THAT(messageOf<BadInput>([&] {
                    sequenceOf({first, square("f 1 2 4\nf 1 4 3\n")});
                }),
                HasSubstr("1.obj has other faces than 0.obj"));
}

TEST(MeshSequence, AClosedSurfaceWithItsVerticesRenumberedIsRefused) {
    const std::string points = "v 1 0 0\nv 0 1 0\nv -1 -1 0\nv 0 0 1\nv 0 0 -1\n";
    EXPECT_THAT(messageOf<BadInput>([&] {
                    sequenceOf({points + "f 1 2 4\nf 2 3 4\nf 3 1 4\nf 2 1 5\nf 3 2 5\nf 1 3 5\n",
                                points + "f 5 4 2\nf 4 3 2\nf 3 5 2\nf 4 5 1\nf 3 4 1\nf 5 3 1\n"});
                }),
                HasSubstr("other faces"));
}

TEST(MeshSequence, WeldsOnlyWhatCoincidesInEveryFrame) {
    // Three triangles meet at their first corners, and then the first triangle leaves.
    const auto frame = [](const char* firstCorner) {
        return std::string(firstCorner) +
               "\nv 1 0 0\nv 1 1 0\nv 0 0 0\nv 0 1 0\nv -1 1 0\nv 0 0 0\nv -1 0 0\nv -1 -1 0\nf 1 2 3\nf 4 5 "
               "6\nf 7 8 9\n";
    };
    EXPECT_EQ(sequenceOf({frame("v 0 0 0"), frame("v 0 0 0")}).frames[1].size(), 7U);
    const MeshSequence parting = sequenceOf({frame("v 0 0 0"), frame("v 0 0 1"), frame("v 0 0 0")});
    EXPECT_THAT(parting.triangles, ElementsAre(Triangle{0, 1, 2}, Triangle{3, 4, 5}, Triangle{3, 6, 7}));
    EXPECT_EQ(parting.frames[1][0], (Point{0, 0, 1}));
}

TEST(MeshSequence, KeepsOnlyDistinctFacesAndTheirVertices) {
    const MeshSequence sequence = sequenceOf({square("v 1 1 0\nf 2 3 4\nf 4 5 2\nf 3 5 1\n")});
    EXPECT_THAT(sequence.triangles, ElementsAre(Triangle{0, 1, 2}));
    EXPECT_THAT(sequence.frames[0], ElementsAre(Point{1, 0, 0}, Point{1, 1, 0}, Point{0, 1, 0}));
    EXPECT_THAT(messageOf<BadInput>([] { sequenceOf({square("f 1 1 2\n")}); }),
                HasSubstr("three distinct corners"));
}

TEST(MeshSequence, TheMemoryLimitIsCheckedBeforeTheRestIsRead) {
    const std::string first = square("f 1 2 3 4\n");
    EXPECT_EQ(sequenceOf({first, first}, 2 * 4 * 24).frames.size(), 2U);
    EXPECT_THAT(messageOf<BadInput>([&] {
                    sequenceOf({first, "unreadable"}, 2 * 4 * 24 - 1);
                }),
                AllOf(HasSubstr("2 frames of 4 vertices"), HasSubstr("limit")));
}

}  // namespace
}  // namespace weft
