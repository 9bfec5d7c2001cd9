#include <gmock/gmock.h>

#include <cstring>

#include "core/io/errors.hpp"
#include "core/mesh/read_mesh.hpp"
#include "tests/export/assimp_reader.hpp"
#include "tests/export/flag.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ExportFrame : public testing::Test {
protected:
    std::filesystem::path exported(const std::string& name) {
        exportFrame(folder / name, scene, frame);
        return folder / name;
    }

    void expectAssimpReads(const std::string& name) {
        SCOPED_TRACE(name);
        const aiMesh& mesh = *assimp.read(exported(name)).mMeshes[0];
        ASSERT_EQ(mesh.mNumFaces, 2U);
        ASSERT_EQ(mesh.HasTextureCoords(0), !name.ends_with("stl"));
        for (std::size_t corner = 0; corner < 6; ++corner) {
            const unsigned vertex = mesh.mFaces[corner / 3].mIndices[corner % 3];
            expectNear(mesh.mVertices[vertex], frame.positions[scene.triangles[corner / 3][corner % 3]]);
            const auto [u, v] = scene.texturePoints[corner / 3][corner % 3];
            if (mesh.HasTextureCoords(0)) expectNear(mesh.mTextureCoords[0][vertex], {u, v, 0});
        }
    }

    ScratchFolder folder;
    AssimpReader assimp;
    Scene scene = flag::scene();
    Frame frame = flag::frame(3);
};

TEST_F(ExportFrame, AssimpReadsEachFormat) {
    expectAssimpReads("seam.OBJ");
    expectAssimpReads("seam.stl");
    // Assimp keeps one texture point for each vertex of a PLY.
    scene.texturePoints[1][1] = scene.texturePoints[0][2];
    expectAssimpReads("whole.ply");
}

TEST_F(ExportFrame, KeepsTheVerticesInOrderAndTheSeams) {
    for (const char* name : {"a.obj", "a.ply"}) {
        const Mesh mesh = readMesh(exported(name));
        EXPECT_EQ(mesh.positions, frame.positions);
        EXPECT_EQ(mesh.triangles, scene.triangles);
        EXPECT_EQ(mesh.texturePoints, scene.texturePoints);
    }
}

TEST_F(ExportFrame, PlyHasTheFieldsAtItsVertices) {
    exported("a.ply");
    const std::string bytes = folder.read("a.ply");
    EXPECT_THAT(bytes, HasSubstr("comment strain in %\n"));
    EXPECT_THAT(bytes, HasSubstr("double z\nproperty float s\nproperty float t\nproperty float "
                                 "strain\nproperty float air_speed\nelement face"));
    constexpr std::size_t kVertexBytes = 3 * 8 + 4 * 4;
    std::array<float, 4> values{};
    std::memcpy(values.data(), &bytes.at(bytes.find("end_header\n") + 11 + 4 * kVertexBytes - sizeof values),
                sizeof values);
    EXPECT_THAT(values, ElementsAre(0.75, 1, 3.5, 8));
}

TEST_F(ExportFrame, StlHasUnitNormals) {
    frame = flag::frame(0);
    frame.positions[1][1] = 5;
    expectNear(assimp.read(exported("a.stl")).mMeshes[0]->mNormals[0], {0, 0, 1});
}

TEST_F(ExportFrame, ObjHasNineDecimals) {
    scene = {3, {{0, 2, 1}}};
    frame = {
        .positions = {{0, -1e-12, 1.5}, {-0.000001234, 0.9999999999, 1e15}, {123456.000000789, -2, 0.1}}};
    exported("a.obj");
    EXPECT_EQ(folder.read("a.obj"),
              "v 0 0 1.5\nv -0.000001234 1 1e+15\nv 123456.000000789 -2 0.1\nf 1 3 2\n");
}

TEST_F(ExportFrame, ALargeMeshReadsBackToTheNanometre) {
    scene = {30'000};
    frame = {};
    for (std::uint32_t i = 0; i < scene.vertexCount; ++i) {
        frame.positions.push_back({i / 7.0, -1.0 / (i + 1), 1e-3 * i});
        scene.triangles.push_back({i, i / 2, i / 3});
    }
    const Mesh ply = readMesh(exported("a.ply"));
    const Mesh obj = readMesh(exported("a.obj"));
    EXPECT_TRUE(ply.positions == frame.positions && ply.triangles == scene.triangles &&
                obj.triangles == scene.triangles);
    ASSERT_EQ(obj.positions.size(), frame.positions.size());
    for (std::size_t i = 0; i < frame.positions.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis)
            ASSERT_NEAR(obj.positions[i][axis], frame.positions[i][axis], 1e-9);
    }
}

TEST_F(ExportFrame, RefusesWithoutLeavingAFile) {
    EXPECT_THAT(messageOf<BadInput>([&] { exported("a.fbx"); }), HasSubstr(".obj, .ply or .stl"));
    EXPECT_THAT(messageOf<BadInput>([&] { exportTable(folder / "a.xlsx", {}); }), HasSubstr(".csv or .npy"));
    EXPECT_THROW(exported("nowhere/a.obj"), RunFailure);
    frame.positions.pop_back();
    EXPECT_THAT(messageOf<RunFailure>([&] { exported("a.stl"); }), HasSubstr("does not fit"));
    EXPECT_EQ(folder.entries(), 0);
}

TEST_F(ExportFrame, VerticesMakeATable) {
    exportTable(folder / "a.CSV", vertexTable(scene, frame));
    EXPECT_THAT(folder.read("a.CSV"),
                testing::StartsWith(
                    "x (m),y (m),z (m),strain (%),air speed (m/s)\n1,0,0,0.5,5\n1,1.75,1.125,1.5,6\n"));
}

}  // namespace
}  // namespace weft
