#include <gmock/gmock.h>

#include "core/io/errors.hpp"
#include "tests/cloth/backend_test.hpp"
#include "tests/cloth/mesh_files.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

/// A back end that asks for other patches than it would.
class Recut : public Backend {
public:
    Recut(const Backend& inner, std::uint32_t patches, QuadOrder order)
        : inner_(inner), patches_(patches), order_(order) {}

    [[nodiscard]] PatchLimits patchLimits() const override {
        return {inner_.patchLimits().capacity, patches_, 1, order_};
    }

    [[nodiscard]] std::unique_ptr<Solver> makeSolver(const Model& model, Bindings bindings,
                                                     State state) const override {
        return inner_.makeSolver(model, std::move(bindings), std::move(state));
    }

private:
    const Backend& inner_;
    std::uint32_t patches_;
    QuadOrder order_;
};

std::string fanObj(int spokes) {
    std::string text = "v 0 0 0\n";
    for (int i = 0; i < spokes; ++i) {
        const double angle = 6.283185307179586 * i / spokes;
        text += fmt::format("v {} {} 0\n", std::cos(angle), std::sin(angle));
    }
    for (int i = 0; i < spokes; ++i) text += fmt::format("f 1 {} {}\n", i + 2, (i + 1) % spokes + 2);
    return text;
}

/// A halo that is one node short shows up here, and so does a race.
TEST_P(OnBackend, AnyCutIntoPatchesGivesTheSameBits) {
    const auto place = [](int i, int j) {
        return Point{0.02 * i + 0.004 * std::sin(j * 2.1), 0.02 * j + 0.004 * std::sin(i * 1.7),
                     0.03 * std::sin(i * 0.3)};
    };
    const ScratchFolder folder;
    // The extra face is a fin on an inner edge, so that three triangles meet there.
    ClothScene setup =
        sceneOf({.mesh = folder.write("wavy.obj", gridObj(47, 45, place) + "v 0.2 0.2 0.05\nf 481 482 -1\n"),
                 .fabric = {kDensity, {100, 300}, 0.2, 20, {1e-5, 3e-5}, {}, 1e-5}});
    setup.cloths[0].pins.push_back({{0, 1, 47, 48}, {}, {{{1, {0, 0, 1}, {0, 90, 0}}}}});
    setup.colliders = {{.anchor = {0.4, 0.4, -0.24}, .radius = 0.2, .friction = 0.4},
                       {.anchor = {0, 0, -0.06}, .friction = 0.2}};

    const Recut whole(backend(), 1, QuadOrder::IndependentSets);
    const Recut crumbs(backend(), 23, QuadOrder::MemoryBanks);
    Trial first(setup, whole);
    Trial second(setup, crumbs);
    ASSERT_GT(first.simulation.plan().steps, 2);
    EXPECT_TRUE(first.at(0.2) == second.at(0.2));
    EXPECT_TRUE(first.frame.fields == second.frame.fields);
    EXPECT_NEAR(first.measures.bending, second.measures.bending, 1e-9 * first.measures.bending);
    EXPECT_TRUE(first.frame.positions == Trial(setup, backend()).at(0.2));
}

TEST_P(OnBackend, SeveralClothsKeepTheirOwnFabricsAndNumbers) {
    ClothScene setup = sheetScene({{1, 0.1}, {9, 3}}, isotropic(1000, 0, 1e-5));
    setup.gravity = {-kGravity, 0, 0};
    setup.drag = 100;
    setup.cloths[0].pins.push_back({{8, 17, 26}});
    setup.cloths.push_back(setup.cloths[0]);
    setup.cloths[1].fabric = isotropic(250, 0, 1e-5);
    Trial trial(setup, backend());
    EXPECT_NEAR(-0.5 - trial.at(1.5)[9][0], kDensity * kGravity / 2000, 2e-5);
    EXPECT_NEAR(-0.5 - trial.frame.positions[27 + 9][0], kDensity * kGravity / 500, 8e-5);
    EXPECT_THAT(trial.frame.pinned, testing::ElementsAre(8, 17, 26, 35, 44, 53));
}

TEST_P(OnBackend, SeamsHoldAndPinsKeepTheFilesNumbers) {
    const ScratchFolder folder;
    const char* twoPanels =
        "v 9 9 9\nv 0 0 0\nv 0 1 0\nv 1 0 0\nv 1 1 0\nv 1 0 0\nv 1 1 0\nv 2 0 0\nv 2 1 0\nf 2 4 5 3\nf 6 8 9 "
        "7\n";
    ClothScene setup =
        sceneOf({.mesh = folder.write("panels.obj", twoPanels), .fabric = isotropic(1000, 0.3, 1e-5)});
    setup.cloths[0].pins.push_back({{7, 8}});
    setup.drag = 4;
    Trial trial(setup, backend());
    const std::vector<Point>& end = trial.at(6);
    EXPECT_EQ(end[3], end[5]);
    EXPECT_LT(distance(end[7], {2, 0, 0}), 1e-7);
    EXPECT_LT(distance(end[1], {2, 0, -2}), 0.02);
}

TEST_P(OnBackend, AFanRunsUnlessItsHubOutgrowsAPatch) {
    const ScratchFolder folder;
    ClothScene setup =
        sceneOf({.mesh = folder.write("fan.obj", fanObj(300)), .fabric = isotropic(100, 0.3, 1e-5)});
    EXPECT_NEAR(Trial(setup, backend()).at(0.1)[0][2], -kGravity * 0.005, 2e-5);

    setup.cloths[0].mesh = folder.write("fan.obj", fanObj(7000));
    EXPECT_THAT([&] { Trial(setup, backend()); },
                testing::ThrowsMessage<BadInput>(testing::HasSubstr("vertex 0")));
}

}  // namespace
}  // namespace weft::cloth
