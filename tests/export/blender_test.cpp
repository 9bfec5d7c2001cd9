#include <gmock/gmock.h>

#include "tests/data/script.hpp"
#include "tests/export/flag.hpp"

namespace weft {
namespace {

/// Follows the steps in docs/exports.md.
constexpr const char* kChecks = R"(
import bpy, numpy
numpy.bool = bool  # Debian 12 pairs a glTF importer that needs this with a NumPy that lacks it

def start():
    for item in list(bpy.data.objects):
        bpy.data.objects.remove(item)
    bpy.context.scene.render.fps = 30

def points(item, frame):
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    posed = item.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return numpy.array([posed.matrix_world @ vertex.co for vertex in posed.data.vertices])

def expect(found, wanted):
    numpy.testing.assert_allclose(found, wanted, atol=1e-4)

def texture(item):
    return sorted(tuple(corner.uv) for corner in item.data.uv_layers[0].data)

seamed = [(0, 0), (0, 0), (0.5, 0), (0.5, 0.25), (0.75, 0.25), (0.75, 1)]

for name in ['flag.glb', 'é #1.gltf']:
    start()
    bpy.ops.import_scene.gltf(filepath=name)
    items = bpy.data.objects
    expect(points(items['cloth'], 0)[1], (1, 1, 0))
    expect(points(items['cloth'], 4)[1], (1, 2, 2))
    expect(points(items['cloth'], 4.5)[1], (1, 2.125, 2.5625))
    expect(texture(items['cloth']), seamed)
    expect(points(items['collider 1'], 2)[0], (0, 1, 2))
    expect(points(items['collider 2'], 4)[0], (5, 0, 0))
    expect(numpy.linalg.norm(points(items['sphere 1'], 4) - (0, 4, 2), axis=1), 0.5)
    assert all(face.normal.dot(face.center) > 0 for face in items['sphere 1'].data.polygons)

start()
bpy.ops.wm.obj_import(filepath='flag.obj', forward_axis='Y', up_axis='Z')
cloth = bpy.data.objects[0]
cache = cloth.modifiers.new('cache', 'MESH_CACHE')
cache.cache_format, cache.filepath = 'PC2', 'flag.pc2'
for k in [0, 4, 8]:
    expect(points(cloth, k), [(1, 0, 0), (1, 1 + k / 4, k * k / 8), (7, 8, 9), (0, 1, -k / 2), (0, 0, 0)])
expect(texture(cloth), seamed)

start()
bpy.ops.import_mesh.ply(filepath='flag.ply')
expect(points(bpy.data.objects[0], 0)[1], (1, 2, 2))
expect(texture(bpy.data.objects[0])[-1], (0.75, 1))
print('all is as expected')
)";

TEST(Blender, PlaysTheGltfAndThePointCache) {
    const std::string blender = WEFT_BLENDER;
    if (blender.empty()) GTEST_SKIP() << "Blender is not installed";
    const ScratchFolder folder;
    for (const char* name : {"flag.glb", "é #1.gltf", "flag.pc2"})
        exportAnimation(folder / name, flag::animation(0, 8));
    exportFrame(folder / "flag.ply", flag::scene(), flag::frame(4));
    // Blender takes its Python's libraries from the first python3 on the path.
    const std::string command =
        "PATH=/usr/bin:$PATH \"" + blender + "\" -b --factory-startup --python-exit-code 1 --python";
    EXPECT_THAT(runScript(command, folder, kChecks), testing::HasSubstr("all is as expected"));
}

}  // namespace
}  // namespace weft
