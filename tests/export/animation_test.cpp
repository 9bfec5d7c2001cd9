#include <gmock/gmock.h>

#include "core/io/errors.hpp"
#include "core/mesh/read_mesh.hpp"
#include "tests/export/assimp_reader.hpp"
#include "tests/export/flag.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::array kNames{"a.glb", "a.gltf", "a.pc2", "a.obj", "a.ply", "a.stl"};

void expectFlagAtRest(const aiScene& scene) {
    const aiMesh& cloth = *scene.mMeshes[0];
    const unsigned* corners = cloth.mFaces[1].mIndices;
    expectNear(cloth.mVertices[corners[1]], {1, 0, -1});
    expectNear(cloth.mNormals[corners[1]], {0, 1, 0});
    expectNear(cloth.mTextureCoords[0][corners[1]], {0.75, 0.25, 0});
    expectNear(cloth.mTextureCoords[0][cloth.mFaces[0].mIndices[2]], {0.5, 0.25, 0});
    bool isTwoSided = false;
    scene.mMaterials[cloth.mMaterialIndex]->Get(AI_MATKEY_TWOSIDED, isTwoSided);
    EXPECT_TRUE(isTwoSided);
}

TEST(ExportAnimation, AssimpReadsTheGltf) {
    const ScratchFolder folder;
    AssimpReader assimp;
    for (const char* name : {"a.glb", "b.gltf"}) {
        exportAnimation(folder / name, flag::animation(0, 4));
        const aiScene& scene = assimp.read(folder / name);
        ASSERT_EQ(scene.mNumMeshes, 4U);
        expectFlagAtRest(scene);

        ASSERT_EQ(scene.mMeshes[0]->mNumAnimMeshes, 4U);
        const aiAnimMesh& second = *scene.mMeshes[0]->mAnimMeshes[1];
        expectNear(second.mVertices[1], {1, 0.5, -1.5});
        expectNear(second.mNormals[0], {0, 3 / std::sqrt(10), 1 / std::sqrt(10)});

        ASSERT_EQ(scene.mNumAnimations, 1U);
        const aiAnimation& animation = *scene.mAnimations[0];
        const aiMeshMorphKey& key = animation.mMorphMeshChannels[0]->mKeys[2];
        EXPECT_NEAR(key.mTime / animation.mTicksPerSecond, 2.0 / 30, 1e-6);
        EXPECT_THAT(std::vector(key.mWeights, key.mWeights + key.mNumValuesAndWeights),
                    ElementsAre(0, 1, 0, 0));
    }
}

TEST(ExportAnimation, AGltfHoldsOneFrameOrItsLimit) {
    const ScratchFolder folder;
    AssimpReader assimp;
    exportAnimation(folder / "one.glb", flag::animation(2, 2));
    const aiScene& still = assimp.read(folder / "one.glb");
    EXPECT_EQ(still.mNumAnimations, 0U);
    expectNear(still.mMeshes[0]->mVertices[1], {1, 0.5, -1.5});

    exportAnimation(folder / "most.glb", flag::animation(0, 2047));
    EXPECT_EQ(readMesh(folder / "most.glb").positions.at(1), (Point{1, 0, -1}));
}

TEST(ExportAnimation, RefusesAGltfPastItsLimitsBeforeAnyFrame) {
    const ScratchFolder folder;
    const auto refusalOf = [&](std::uint32_t vertices, std::uint64_t frames) {
        const Animation unreadable{std::make_shared<const Scene>(Scene{vertices, {{0, 1, 2}}}), 1, frames,
                                   nullptr};
        return messageOf<BadInput>([&] { exportAnimation(folder / "a.glb", unreadable); });
    };
    EXPECT_THAT(refusalOf(3, 2049), HasSubstr("limit of 2048"));
    EXPECT_THAT(refusalOf(100'000, 2000), HasSubstr("4.5 GiB"));
    EXPECT_EQ(folder.entries(), 0);
}

TEST(ExportAnimation, AShorterSequenceReplacesALongerAndNothingElse) {
    const ScratchFolder folder;
    EXPECT_EQ(exportAnimation(folder / "drape.obj", flag::animation(0, 5)).size(), 6U);
    for (const char* name : {"drape-00004.ply", "drapy-00004.obj", "drape-0004x.obj", "drape-20250131.obj"})
        folder.write(name, "");
    EXPECT_THAT(exportAnimation(folder / "drape.obj", flag::animation(3, 4)),
                ElementsAre(folder / "drape-00000.obj", folder / "drape-00001.obj"));
    EXPECT_EQ(folder.entries(), 2 + 4);
    EXPECT_EQ(readMesh(folder / "drape-00001.obj").positions, flag::frame(4).positions);
}

TEST(ExportAnimation, CancellingOrFailingLeavesTheEarlierExportAlone) {
    Animation damaged = flag::animation(1, 9);
    damaged.frame = [](std::uint64_t index) {
        return index < 7 ? flag::frame(index) : throw BadInput("damaged");
    };
    for (const char* name : kNames) {
        SCOPED_TRACE(name);
        const ScratchFolder folder;
        const auto files = exportAnimation(folder / name, flag::animation(0, 2));
        const std::string earlier = folder.read(utf8(files.front().filename()));
        EXPECT_THAT(
            exportAnimation(folder / name, flag::animation(1, 9), [](double done) { return done < 0.6; }),
            IsEmpty());
        EXPECT_THROW(exportAnimation(folder / name, damaged), BadInput);
        EXPECT_THROW(exportAnimation(folder / "nowhere" / name, damaged), RunFailure);
        EXPECT_EQ(folder.entries(), std::ssize(files));
        EXPECT_EQ(folder.read(utf8(files.front().filename())), earlier);
    }
}

TEST(ExportAnimation, ACompanionFileNeverReplacesTheUsersOwn) {
    const ScratchFolder folder;
    for (const auto& [name, companion] : {std::pair{"skirt.pc2", "skirt.obj"}, {"keys.gltf", "keys.bin"}}) {
        folder.write(companion, "mine");
        EXPECT_THROW(exportAnimation(folder / name, flag::animation(0, 1)), BadInput);
        EXPECT_EQ(folder.read(companion), "mine");
    }
    EXPECT_EQ(folder.entries(), 2);
}

}  // namespace
}  // namespace weft
