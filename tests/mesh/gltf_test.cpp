#include <gmock/gmock.h>

#include "tests/mesh/mesh_files.hpp"

namespace weft {
namespace {

using testing::HasSubstr;

/// The rectangle, its positions interleaved with texture points, then its indices.
const std::string kBuffer = packed<float>({0, 0, 0, 0, 1, 2, 0, 0, 1, 1, 2, 1.5, 0, 1, 0, 0, 1.5, 0, 0, 0}) +
                            packed<std::uint16_t>({0, 1, 2, 0, 2, 3});
const std::string kPrimitive = R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2})";

std::string gltf(const std::string& primitives = kPrimitive, const std::string& nodes = R"({"mesh": 0})") {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes +
           R"(], "meshes": [{"primitives": [)" + primitives + R"(]}],
        "images": [{"uri": "absent.png"}, {"bufferView": 1, "mimeType": "image/png"}],
        "buffers": [{"uri": "my%20data.bin", "byteLength": 92}],
        "bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20},
                        {"buffer": 0, "byteOffset": 80, "byteLength": 12}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"},
                      {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}]})";
}

Mesh meshWithBuffer(const std::string& json) {
    const ScratchFolder folder;
    folder.write("my data.bin", kBuffer);
    return readMesh(folder.write("a.gltf", json));
}

std::string refusalWithBuffer(const std::string& json) {
    return messageOf<BadInput>([&] { meshWithBuffer(json); });
}

std::string glb() {
    std::string json = replaced(gltf(), R"("uri": "my%20data.bin",)", "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = [](std::size_t bytes) { return packed({static_cast<std::uint32_t>(bytes)}); };
    const std::string chunks =
        size(json.size()) + "JSON" + json + size(kBuffer.size()) + "BIN" + '\0' + kBuffer;
    return "glTF" + size(2) + size(12 + chunks.size()) + chunks;
}

TEST(Gltf, ReadsEachKindOfBuffer) {
    const Mesh mesh = meshWithBuffer("\xEF\xBB\xBF" + gltf());
    ASSERT_TRUE(isTheRectangle(mesh));
    EXPECT_EQ(mesh.texturePoints.at(0), (TextureTriangle{{{0, 0}, {1, 0}, {1, 1}}}));
    EXPECT_TRUE(isTheRectangle(meshFrom("a.GLB", glb())));

    const std::string embedded =
        R"({"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "data:application/octet-stream;base64,AAAA/wAAADMA", "byteLength": 9}],
        "bufferViews": [{"buffer": 0, "byteLength": 9}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC3"}]})";
    EXPECT_EQ(meshFrom("a.gltf", embedded).positions, (Points{{0, 0, 0}, {1, 0, 0}, {0, 0.2, 0}}));
}

TEST(Gltf, PlacesEachNodeWithinItsParent) {
    // The first child is doubled, then turned a quarter about z; the second is mirrored in x.
    const Mesh mesh = meshWithBuffer(gltf(kPrimitive, R"(
        {"translation": [0, 0, 5], "children": [2, 1]},
        {"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1]},
        {"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 1, 1]})"));
    EXPECT_EQ(mesh.positions, (Points{{0, 0, 5},
                                      {0, 4, 5},
                                      {-1.5, 4, 5},
                                      {-1.5, 0, 5},
                                      {10, 0, 5},
                                      {8, 0, 5},
                                      {8, 1.5, 5},
                                      {10, 1.5, 5}}));
    EXPECT_EQ(mesh.triangles, (Triangles{{0, 1, 2}, {0, 2, 3}, {4, 6, 5}, {4, 7, 6}}));
}

TEST(Gltf, ReadsFansAndStripsThatShareVerticesAndSkipsLines) {
    const auto withMode = [](const std::string& mode) {
        return R"({"attributes": {"POSITION": 0}, "mode": )" + mode + "}";
    };
    const Mesh mesh = meshWithBuffer(gltf(withMode("6") + "," + withMode("1") + "," + withMode("5")));
    EXPECT_EQ(mesh.positions, kRectangle);
    EXPECT_EQ(mesh.triangles, (Triangles{{0, 1, 2}, {0, 2, 3}, {0, 1, 2}, {1, 3, 2}}));
}

TEST(Gltf, AppliesASparseAccessor) {
    const Mesh mesh = meshWithBuffer(replaced(gltf(), R"("VEC3")", R"("VEC3", "sparse": {"count": 1,
        "indices": {"bufferView": 1, "byteOffset": 10, "componentType": 5123},
        "values": {"bufferView": 0, "byteOffset": 12}})"));
    EXPECT_EQ(mesh.positions.at(3), (Point{0, 1, 2}));
}

TEST(Gltf, RefusesDamage) {
    EXPECT_THAT(refusalOf("a.gltf", gltf()), HasSubstr("my data.bin"));
    EXPECT_THAT(refusalOf("a.gltf", "{\n\"asset\": oops}"), HasSubstr("line 2"));
    EXPECT_THAT(refusalOf("a.glb", replaced(glb(), ": 92", ":  0")), HasSubstr("a.glb: cannot load"));
    EXPECT_THAT(refusalOf("a.glb", glb().substr(0, 100)), HasSubstr("a.glb: the file is cut short"));
    EXPECT_THAT(refusalWithBuffer(replaced(gltf(), R"("count": 6)", R"("count": 7)")),
                HasSubstr("too short"));
    EXPECT_THAT(refusalWithBuffer(replaced(gltf(), R"("count": 4)", R"("count": 3)")),
                HasSubstr("names a vertex"));
    EXPECT_THAT(refusalWithBuffer(replaced(gltf(), R"("count": 4)", R"("count": 4000000000)")),
                HasSubstr("limit"));
    EXPECT_THAT(refusalWithBuffer(gltf(kPrimitive, R"({"mesh": 1})")),
                HasSubstr("mesh 1 is named but not defined"));
    EXPECT_THAT(refusalWithBuffer(gltf(kPrimitive, R"({"mesh": 0, "children": [0]})")), HasSubstr("twice"));
    EXPECT_THAT(
        refusalWithBuffer(R"({"extensionsRequired": ["KHR_draco_mesh_compression"],)" + gltf().substr(1)),
        HasSubstr("without compression"));
}

}  // namespace
}  // namespace weft
