#include <gmock/gmock.h>

#include "tests/mesh/mesh_files.hpp"

namespace weft {
namespace {

using testing::HasSubstr;

const std::string kVertexLines = "0 0 0\n2 0 0\n2 1.5 0\n0 1.5 0\n";
const std::string kObjVertices = "v 0 0 0\nv 2 0 0\nv 2 1.5 0\nv 0 1.5 0\n";
const std::string kObj = kObjVertices + "f 1 2 3 4\n";
const std::string kOff = "OFF\n4 1 0\n" + kVertexLines + "4 0 1 2 3\n";
const std::string kPlyVertexHeader =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
const std::string kPly = kPlyVertexHeader +
                         "element face 1\nproperty list uchar int vertex_indices\nend_header\n" +
                         kVertexLines + "4 0 1 2 3\n";
const std::string kStl =
    "solid a vertex\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 2 1.5 "
    "0\nendloop\nendfacet\n"
    "facet normal -nan(ind) 1.#QNAN 0\nouter loop\nvertex -0 0 0\nvertex 2 1.5 0\nvertex 0 1.5 0\nendloop\n"
    "endfacet\nendsolid a\n";

std::string asUtf16(const std::string& text) {
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide += {c, '\0'};
    return wide;
}

TEST(TextFormats, ReadTheSameHoweverTheyWereSaved) {
    for (const auto& [name, text] :
         {std::pair{"a.obj", kObj}, {"B.OFF", kOff}, {"étoffe.Ply", kPly}, {"a.b.STL", kStl}}) {
        for (const std::string& variant :
             {text, replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), replaced(text, "\n", " \n\n  "),
              replaced(text, " ", " \t"), replaced(text, "1.5", "1,5"), replaced(text, "1.5", "+15E-001"),
              "\xEF\xBB\xBF" + text, asUtf16(text), text.substr(0, text.size() - 1), text + "\x1A"}) {
            EXPECT_TRUE(isTheRectangle(meshFrom(name, variant))) << name << ":\n" << variant;
        }
    }
}

TEST(ReadMesh, RefusesWhatIsNoMesh) {
    EXPECT_THAT(refusalOf("a.obj", ""), HasSubstr("a.obj: the file is empty"));
    EXPECT_THAT(refusalOf("a.obj", kObjVertices), HasSubstr("a.obj: the file has no faces"));
    EXPECT_THAT(refusalOf("a.fbx", kObj), HasSubstr("must end in .obj"));
    EXPECT_THAT(refusalOf("a.stl", "version https://git-lfs.github.com/spec/v1\n"), HasSubstr("Git LFS"));
    EXPECT_THAT(refusalOf("a.stl", "<html>Not found</html>"), HasSubstr("neither"));
    EXPECT_THAT(refusalOf("a.ply", kObj), HasSubstr("must start with"));
}

TEST(Obj, TakesEveryWayOfNamingACorner) {
    for (const char* face : {"f -4 -3 -2 -1\n", "f 1//1 2//1 3//1 4//1\n", "f 1/9 2/9 3/9 4/9\n",
                             "f 1 2 \\\r\n3\\\n 4 # a quad\n", "f 1 2\nl 1 3\nf 1 2 3 4 1\n"}) {
        const Mesh mesh =
            meshFrom("a.obj", "# from C:\\meshes\\\n" + kObjVertices + "usemtl \nvn 0 0 1\n" + face);
        EXPECT_EQ(mesh.positions, kRectangle) << face;
        EXPECT_EQ(mesh.triangles.size(), 2) << face;
        EXPECT_TRUE(mesh.texturePoints.empty()) << face;
    }
    EXPECT_TRUE(isTheRectangle(meshFrom("a.obj", "f 1 2 3 4\n" + kObjVertices)));
}

TEST(Obj, KeepsUnusedVerticesAndAllDigits) {
    const Mesh mesh =
        meshFrom("a.obj", "v 1234567.123456789 0 0 1 0.5 0.5\n" + kObjVertices + "f -3 -2 -1\nv 7 7 7\n");
    EXPECT_EQ(mesh.positions.size(), 6);
    EXPECT_EQ(mesh.positions[0][0], 1234567.123456789);
    EXPECT_EQ(mesh.triangles, (Triangles{{2, 3, 4}}));
}

TEST(Obj, GivesEachCornerItsTexturePoint) {
    const Mesh mesh = meshFrom(
        "a.obj", kObjVertices + "f 1 2 3\nvt .5 .25 0\nvt 1\nf 1/-1/1 3/1/1 4/3/1\nvt 3 4\nf 2 3 4\n");
    EXPECT_EQ(mesh.texturePoints, (std::vector<TextureTriangle>{{}, {{{1, 0}, {0.5, 0.25}, {3, 4}}}, {}}));
}

TEST(Obj, NamesTheLineOfAnError) {
    EXPECT_THAT(refusalOf("a.obj", kObj + "f 1 2 \\\n3\nf 1 2 5\nf 1 2 9\n"),
                HasSubstr("a.obj, line 8: a face names vertex 5"));
    EXPECT_THAT(refusalOf("a.obj", kObj + "f 0 1 2\n"), HasSubstr("line 6: a face names vertex 0"));
    EXPECT_THAT(refusalOf("a.obj", kObj + "f 1 2 -5\n"), HasSubstr("line 6: a face names vertex -5"));
    EXPECT_THAT(refusalOf("a.obj", kObj + "f 1 2 4294967299\n"), HasSubstr("vertex 4294967299"));
    EXPECT_THAT(refusalOf("a.obj", "\r\nv 0 nan 0\r\n"), HasSubstr("line 2: this vertex has a coordinate"));
    EXPECT_THAT(refusalOf("a.obj", "v 0 1x 0\n"), HasSubstr("expected a y coordinate but found \"1x\""));
    EXPECT_THAT(refusalOf("a.obj", "v\u00A00 0 0\n" + kObj), HasSubstr("line 1: expected an ordinary space"));
    EXPECT_THAT(refusalOf("a.obj", kObj + "f 1 2"), HasSubstr("cut short"));
}

TEST(Obj, RefusesAFaceOverTheLimit) {
    std::string face = "f";
    for (int i = 0; i < 7000; ++i) face += " 1 2 3";
    EXPECT_THAT(refusalOf("a.obj", kObj + face), HasSubstr("line 6: a face has 21000 corners"));
}

TEST(Off, TakesItsKin) {
    const std::string body = kVertexLines + "4 0 1 2 3 255 0 0\n";
    for (const char* header :
         {"OFF 4 1 0\n", "OFF4 1 0\n", "4 1\n", "# made by\nOFF # hand\n#\n4 1 5\n", "nOFF\n3\n4 1 0\n"}) {
        EXPECT_TRUE(isTheRectangle(meshFrom("a.off", header + body))) << header;
    }
    const std::string coloured = replaced(kVertexLines, "\n", " 0 0 1 .2 .3 .4 1\n");
    EXPECT_TRUE(isTheRectangle(meshFrom("a.off", "CNOFF\n4 1 0\n" + coloured + "4 0 1 2 3\n")));
    EXPECT_TRUE(
        isTheRectangle(meshFrom("a.off", "4OFF\n4 1 0\n0 0 0 1\n4 0 0 2\n4 3 0 2\n0 6 0 4\n4 0 1 2 3\n")));
    const Mesh textured =
        meshFrom("a.off", "STCOFF 3 1 0\n0 0 0 9 9 9 1 2\n1 0 0 9 9 9 3 4\n0 1 0 9 9 9 5 6\n3 2 0 1\n");
    EXPECT_EQ(textured.texturePoints, (std::vector<TextureTriangle>{{{{5, 6}, {1, 2}, {3, 4}}}}));
}

TEST(Off, RefusesWrongCounts) {
    EXPECT_THAT(refusalOf("a.off", replaced(kOff, "4 1 0", "999999999999 1 0")),
                HasSubstr("line 2: the file is cut short"));
    EXPECT_THAT(refusalOf("a.off", replaced(kOff, "4 1 0", "4 2 0")), HasSubstr("after 1 of 2 faces"));
    EXPECT_THAT(refusalOf("a.off", kOff + "3 0 1 2\n"), HasSubstr("line 8: the file has more faces"));
    EXPECT_THAT(refusalOf("a.off", replaced(kOff, "2 3\n", "2 4\n")),
                HasSubstr("line 7: a face names vertex 4"));
    EXPECT_THAT(refusalOf("a.off", "OFF BINARY\n"), HasSubstr("binary OFF"));
}

/// Mixed types, properties and elements that mean nothing here, and texture points on the face.
std::string binaryPly(std::endian order, std::string_view lineEnd = "\n") {
    std::string bytes = replaced(
        std::string("ply\nformat binary_") + (order == std::endian::big ? "big" : "little") +
            "_endian 1.0\ncomment element x \\\nelement camera 1\nproperty list ushort double lens\n"
            "element vertex 4\nproperty uchar red\nproperty float64 y\nproperty short x\nproperty float z\n"
            "element face 1\nproperty char flag\nproperty list uint ushort vertex_index\n"
            "property list uchar float texcoord\nend_header\n",
        "\n", lineEnd);
    bytes += packed<std::uint16_t>({2}, order) + packed<double>({7, 8}, order);
    for (const Point& p : kRectangle) {
        bytes += "\n" + packed<double>({p[1]}, order) + packed({static_cast<std::int16_t>(p[0])}, order) +
                 packed<float>({0}, order);
    }
    return bytes + "\r" + packed<std::uint32_t>({4}, order) + packed<std::uint16_t>({0, 1, 2, 3}, order) +
           "\x08" + packed<float>({1, 2, 3, 4, 5, 6, 7, 8}, order);
}

TEST(Ply, ReadsBinaryInBothByteOrders) {
    for (const std::string& bytes :
         {binaryPly(std::endian::little), binaryPly(std::endian::big), binaryPly(std::endian::big, "\r\n")}) {
        const Mesh mesh = meshFrom("a.ply", bytes);
        ASSERT_TRUE(isTheRectangle(mesh));
        EXPECT_EQ(mesh.texturePoints.at(1), (TextureTriangle{{{1, 2}, {5, 6}, {7, 8}}}));
    }
}

TEST(Ply, ReadsStripsAndTexturePointsOnVertices) {
    const Mesh mesh =
        meshFrom("a.ply", kPlyVertexHeader +
                              "property float s\nproperty float t\nelement tristrips 1\n"
                              "property list int int vertex_indices\nend_header\n"
                              "0 0 0 1 2\n2 0 0 3 4\n2 1 0 5 6\n0 1 0 7 8\n8 0 1 3 2 -1 3 2 1\n");
    EXPECT_EQ(mesh.triangles, (Triangles{{0, 1, 3}, {1, 2, 3}, {3, 2, 1}}));
    EXPECT_EQ(mesh.texturePoints.at(0), (TextureTriangle{{{1, 2}, {3, 4}, {7, 8}}}));
}

TEST(Ply, RefusesDamage) {
    EXPECT_THAT(refusalOf("a.ply", replaced(kPly, "vertex 4", "vertex 4000000000000")),
                HasSubstr("cut short"));
    EXPECT_THAT(refusalOf("a.ply", replaced(kPly, "2 3\n", "2 4\n")),
                HasSubstr("line 14: a face names vertex 4"));
    EXPECT_THAT(refusalOf("a.ply", replaced(kPly, "float y", "real y")),
                HasSubstr("line 5: expected a type"));
    EXPECT_THAT(refusalOf("a.ply", replaced(kPly, "float y", "float w")), HasSubstr("no x, y and z"));
    EXPECT_THAT(refusalOf("a.ply", kPly + "3 0 1 2\n"), HasSubstr("line 15: the file has more lines"));
}

std::string binaryStl(std::string title, std::uint32_t count) {
    title.resize(80, ' ');
    const std::string spare(2, '\0');
    return title + packed({count}) + packed<float>({0, 0, 1, 0, 0, 0, 2, 0, 0, 2, 1.5, 0}) + spare +
           packed<float>({0, 0, 1, -0.0F, 0, 0, 2, 1.5, 0, 0, 1.5, 0}) + spare;
}

TEST(Stl, ReadsBinaryWhateverItsTitle) {
    EXPECT_TRUE(isTheRectangle(meshFrom("a.stl", binaryStl("part", 2))));
    EXPECT_TRUE(isTheRectangle(meshFrom("a.stl", binaryStl("solid part\n", 2))));
    EXPECT_TRUE(isTheRectangle(meshFrom("a.stl", binaryStl("solid part", 2) + "\r\n")));
    EXPECT_TRUE(isTheRectangle(meshFrom("a.stl", binaryStl("streamed", 0))));
    EXPECT_THAT(refusalOf("a.stl", binaryStl("solid", UINT32_MAX)),
                HasSubstr("declares 4294967295 triangles"));
}

TEST(Stl, JoinsSeveralSolids) {
    const Mesh mesh =
        meshFrom("a.stl", kStl + replaced(replaced(kStl, "vertex 2", "VERTEX 3"), "endsolid", "end solid"));
    EXPECT_EQ(mesh.positions.size(), 6);
    EXPECT_EQ(mesh.triangles, (Triangles{{0, 1, 2}, {0, 2, 3}, {0, 4, 5}, {0, 5, 3}}));
}

TEST(ReadMesh, RefusesAFileCutShortAnywhere) {
    const std::string textStl = kStl.substr(0, kStl.find("endsolid") + 8);
    for (const auto& [name, bytes] : {std::pair{"a.ply", binaryPly(std::endian::big)},
                                      {"a.ply", kPly.substr(0, kPly.size() - 1)},
                                      {"a.off", kOff.substr(0, kOff.size() - 1)},
                                      {"a.stl", binaryStl("solid", 2)},
                                      {"a.stl", textStl}}) {
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            EXPECT_THAT(refusalOf(name, bytes.substr(0, size)), HasSubstr(name)) << size << " bytes";
        }
    }
}

}  // namespace
}  // namespace weft
