#include <gmock/gmock.h>

#include <set>

#include "core/cloth/math/patch.hpp"
#include "core/cloth/prepare/step_plan.hpp"
#include "tests/cloth/mesh_files.hpp"
#include "tests/cloth/scenes.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

TEST(StepPlan, OneStepHasTheTextbookLimitOfADampedOscillator) {
    // omega h < 2 (sqrt(1 + zeta^2) - zeta), which for a look-ahead of a steps is 2 / sqrt(1 + 2a).
    const double limit = 2 / std::sqrt(1.2) / 1000;
    EXPECT_TRUE(isStable({1e6, 0, 0}, 0.999 * limit, 1, 0.1));
    EXPECT_FALSE(isStable({1e6, 0, 0}, 1.001 * limit, 1, 0.1));
}

TEST(StepPlan, NoModeGrowsUnderAPlan) {
    for (const double bending : {1e4, 1e7, 4e8, 1e11}) {
        const Frequencies bounds{1e10, bending, 0};
        const StepPlan plan = planSteps(bounds, kMaxBatchSteps, 1);
        const double step = plan.stepTime();
        for (int mode = 0; mode <= 997; ++mode) {
            const double fast = bounds.membrane * std::pow(step * mode / 997, 2);
            double x = 1;
            double v = 0;
            for (int i = 0; i < 3000; ++i) {
                const double slow = i % plan.steps == 0 ? bending * step * step * plan.steps : 0;
                v -= (fast + slow) * (x + plan.lookAhead * v);
                x += v;
            }
            ASSERT_LT(std::abs(x), 3) << bending << " " << mode;
        }
    }
}

TEST(Quads, CoverEachTriangleOnceAndEachSetSharesNoNode) {
    const ScratchFolder folder;
    const auto place = [](int i, int j) {
        return Point{i + 0.4 * std::sin(j * 2.1 + i), j + 0.4 * std::sin(i * 1.7), 0};
    };
    const Geometry geometry = prepareGeometry(
        sceneOf({.mesh = folder.write("uneven.obj", gridObj(15, 12, place))}), [](const Diagnostic&) {});
    std::multiset<std::uint32_t> triangles;
    std::set<std::pair<std::uint32_t, std::uint32_t>> setsAtNodes;
    for (std::size_t index = 0; index < geometry.quads.size(); ++index) {
        const Quad& quad = geometry.quads[index];
        triangles.insert(quad.triangles.begin(), quad.triangles.end());
        for (const std::uint32_t node : std::set(quad.stencil.begin(), quad.stencil.begin() + 4)) {
            EXPECT_TRUE(setsAtNodes.emplace(geometry.sets[index], node).second);
        }
    }
    for (std::uint32_t triangle = 0; triangle < 2 * 14 * 11; ++triangle)
        EXPECT_EQ(triangles.count(triangle), 1U);
}

TEST(Geometry, ScalesThenRotatesAboutXYZThenTranslates) {
    const Geometry geometry = prepareGeometry(sceneOf({.sheet = SheetSetup{{2, 4}, {2, 2}},
                                                       .scale = 10,
                                                       .rotate = {90, 90, 0},
                                                       .translate = {1, 2, 3}}),
                                              {});
    EXPECT_LT(distance(geometry.vertexStart[3], {21, 2, -7}), 1e-12);
}

TEST(Geometry, GivesEachKeptTriangleItsTexturePoints) {
    const ScratchFolder folder;
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0.1 0.2\nvt 0.3 0.4\nvt 0.5 0.6\n";
    const ClothSetup bare{.mesh = folder.write("bare.obj", corners + "f 1 2 3\n")};
    // Repair drops the second face, which repeats the first.
    const ClothSetup seamed{
        .mesh = folder.write("seamed.obj", corners + "f 1/1 2/2 3/3\nf 1/2 2/2 3/2\nf 2/3 4/1 3/2\n")};
    const auto quiet = [](const Diagnostic&) {};
    auto setup = sceneOf(bare);
    EXPECT_THAT(prepareGeometry(setup, quiet).scene.texturePoints, testing::IsEmpty());

    setup.cloths = {bare, seamed, {.sheet = SheetSetup{{2, 4}, {2, 2}}}, bare};
    using Corners = std::array<TexturePoint, 3>;
    EXPECT_THAT(prepareGeometry(setup, quiet).scene.texturePoints,
                testing::ElementsAre(Corners{}, Corners{{{0.1F, 0.2F}, {0.3F, 0.4F}, {0.5F, 0.6F}}},
                                     Corners{{{0.5F, 0.6F}, {0.1F, 0.2F}, {0.3F, 0.4F}}},
                                     Corners{{{0, 0}, {1, 0}, {1, 1}}}, Corners{{{0, 0}, {1, 1}, {0, 1}}},
                                     Corners{}));
}

}  // namespace
}  // namespace weft::cloth
