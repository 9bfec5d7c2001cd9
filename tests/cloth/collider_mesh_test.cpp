#include "core/cloth/prepare/collider_mesh.hpp"

#include <gmock/gmock.h>

#include <numbers>
#include <set>

#include "core/export/export_file.hpp"
#include "core/io/errors.hpp"
#include "core/mesh/crossings.hpp"
#include "core/mesh/geometry.hpp"
#include "core/mesh/measure.hpp"
#include "tests/cloth/setup_text.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

using namespace geometry;
using std::numbers::pi;
using testing::HasSubstr;

auto isNear(const Point& point, double tolerance = 1e-12) {
    return testing::Pointwise(testing::DoubleNear(tolerance), point);
}

MeshBounds boundsOf(const ColliderMesh& mesh) {
    return weft::boundsOf({mesh.frames[0], mesh.triangles});
}

/// Positive if it faces outwards.
double volumeOf(const ColliderMesh& mesh) {
    const std::vector<Point>& points = mesh.frames[0];
    double volume = 0;
    for (const auto& [a, b, c] : mesh.triangles) volume += dot(points[a], cross(points[b], points[c])) / 6;
    return volume;
}

/// Closed, with every vertex used, not crossing itself, and with no triangle 20 times as long as wide.
void expectSoundSolid(const ColliderMesh& mesh) {
    const std::vector<Point>& points = mesh.frames[0];
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const auto& [a, b, c] : mesh.triangles) {
        edges.insert({{a, b}, {b, c}, {c, a}});
        ASSERT_GT(20 * length(areaNormal(points[a], points[b], points[c])),
                  longestEdgeSquared(points[a], points[b], points[c]));
    }
    EXPECT_EQ(edges.size(), 3 * mesh.triangles.size());
    for (const auto& [from, to] : edges) ASSERT_TRUE(edges.contains({to, from}));
    EXPECT_EQ(points.size() + mesh.triangles.size(), edges.size() / 2 + 2) << "Euler's formula";
    EXPECT_EQ(findCrossings(points, mesh.triangles, mesh.triangles.size()).size(), 0U);
}

class Colliders : public testing::Test {
protected:
    cloth::Setup setupWith(const std::string& colliders) const {
        return setupFrom(R"({"cloths": [{"sheet": {}}], "colliders": [)" + colliders + "]}", folder / "");
    }

    ColliderMesh prepare(const std::string& collider) {
        return prepareColliderMeshes(setupWith(collider),
                                     [this](const Diagnostic& said) { warnings += said.message; })
            .at(0);
    }

    /// A triangle at each height, exported as Weft exports its frames.
    void writeFrames(std::initializer_list<std::pair<const char*, double>> frames) const {
        for (const auto& [name, z] : frames) {
            exportFrame(folder / name, {3, {{0, 1, 2}}}, {.positions = {{0, 0, z}, {2, 0, z}, {0, 2, z}}});
        }
    }

    ScratchFolder folder;
    std::string warnings;
};

TEST_F(Colliders, ACapsuleIsWithinThreeThousandthsOfItsRadius) {
    for (const Point& to : {Point{0, 0, 0}, Point{0, 0, -0.02}, Point{1, 2, -2}}) {
        const ColliderMesh mesh =
            prepare(Json{{"capsule", {{"from", {0, 0, 0}}, {"to", to}, {"radius", 0.1}}}}.dump());
        expectSoundSolid(mesh);
        EXPECT_NEAR(volumeOf(mesh) / (pi * 0.01 * (length(to) + 0.4 / 3)), 1, 0.006);
        for (const auto& [a, b, c] : mesh.triangles) {
            for (const auto& [u, v] : {std::pair{0.0, 0.0}, {0.5, 0}, {0, 0.5}, {0.5, 0.5}, {0.33, 0.33}}) {
                Point point{};
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    point[axis] = (1 - u - v) * mesh.frames[0][a][axis] + u * mesh.frames[0][b][axis] +
                                  v * mesh.frames[0][c][axis];
                }
                const double share = std::clamp(dot(point, to) / (dot(to, to) + 1e-30), 0.0, 1.0);
                ASSERT_NEAR(length(minus(point, {share * to[0], share * to[1], share * to[2]})), 0.1, 0.0003);
            }
        }
    }
}

TEST_F(Colliders, ABoxIsScaledThenRotatedThenTranslatedAndTurnsAboutItsCentre) {
    const ColliderMesh mesh =
        prepare(R"({"box": {"centre": [1, 0, 0], "size": [1, 2, 3]}, "scale": 2, "friction": 0.7,
        "rotate": [0, 0, 90], "translate": [0, 0, 5], "keys": [{"time": 2, "rotate": [0, 0, 360], "translate": [2, 0, 0]}]})");
    expectSoundSolid(mesh);
    EXPECT_NEAR(volumeOf(mesh), 48, 1e-9);
    EXPECT_EQ(mesh.friction, 0.7);
    EXPECT_THAT(boundsOf(mesh).low, isNear({-2, 1, 2}));
    EXPECT_THAT(boundsOf(mesh).high, isNear({2, 3, 8}));
    EXPECT_THAT(mesh.positionsAt(0)[0], isNear({2, 1, 2}));
    EXPECT_THAT(mesh.positionsAt(1)[0], isNear({-1, 3, 2}));
    EXPECT_THAT(mesh.positionsAt(9)[0], isNear({4, 1, 2}));
    EXPECT_THAT(
        prepare(
            R"({"box": {"size": [2, 2, 2]}, "pivot": [1, 0, 0], "keys": [{"time": 1, "rotate": [0, 0, 180]}]})")
            .positionsAt(1)[0],
        isNear({3, 1, -1}));
}

TEST_F(Colliders, ALatheHasTheVolumeOfItsProfileInEitherOrder) {
    const ColliderMesh table =
        prepare(R"({"lathe": {"profile": [{"radius": 0.5, "height": 0.75}, {"radius": 0.5, "height": 0.72},
        {"radius": 0.04, "height": 0.72}, {"radius": 0.04, "height": 0.72}, {"radius": 0.04, "height": 0}]}})");
    expectSoundSolid(table);
    EXPECT_NEAR(volumeOf(table) / (pi * (0.25 * 0.03 + 0.0016 * 0.72)), 1, 0.005);
    const ColliderMesh cone = prepare(
        R"({"lathe": {"profile": [{"radius": 1, "height": 0}, {"radius": 0, "height": 1.5}], "depth": 0.5}})");
    expectSoundSolid(cone);
    EXPECT_NEAR(volumeOf(cone) / (pi / 4), 1, 0.005);
    EXPECT_THAT(boundsOf(cone).high, isNear({1, 0.5, 1.5}));
}

TEST_F(Colliders, ASmoothLatheHasNoCreaseAndKeepsItsMeasurements) {
    const ColliderMesh form = prepare(R"({"lathe": {"smooth": true, "profile": [{"radius": 0.15, "height": 0},
        {"radius": 0.2, "height": 0.2}, {"radius": 0.12, "height": 0.45}, {"radius": 0.18, "height": 0.7}]}})");
    expectSoundSolid(form);
    std::vector<Point> outline;
    std::ranges::copy_if(form.frames[0], std::back_inserter(outline),
                         [](const Point& p) { return p[1] == 0 && p[0] > 0.1; });
    std::erase_if(outline, [](const Point& p) { return p[2] < 0.01 || p[2] > 0.69; });
    ASSERT_GT(outline.size(), 20U);
    const auto slope = [&](std::size_t i) {
        return (outline[i][0] - outline[i - 1][0]) / (outline[i][2] - outline[i - 1][2]);
    };
    // Straight lines would turn by more than 0.5 at the hips and the waist.
    for (std::size_t i = 2; i < outline.size(); ++i) EXPECT_NEAR(slope(i), slope(i - 1), 0.15);
    EXPECT_THAT(std::ranges::max(outline), isNear({0.2, 0, 0.2}));
    EXPECT_THAT(std::ranges::min(outline), isNear({0.12, 0, 0.45}));
}

TEST_F(Colliders, AnUntidyFileIsTakenWithoutAWord) {
    // Three wide faces on one edge, one of them split off and flipped; a repeat, a collapsed face and a stray
    // vertex.
    folder.write("fins.obj",
                 "v 0 0 0\nv 50 0 0\nv 0 50 0\nv 0 -50 0\nv 0 0 1\nv 50 0 0\nv 900 900 900\n"
                 "f 1 2 3\nf 1 2 4\nf 6 1 5\nf 3 2 1\nf 1 2 6\n");
    const ColliderMesh mesh = prepare(R"({"mesh": "fins.obj"})");
    EXPECT_EQ(mesh.triangles.size(), 3U);
    EXPECT_EQ(mesh.frames[0].size(), 5U);
    EXPECT_EQ(mesh.motion.pivot, (Point{25, 0, 0.5}));
    EXPECT_FALSE(mesh.moves());
    EXPECT_EQ(warnings, "");
}

TEST_F(Colliders, ABodyInCentimetresGetsAHint) {
    folder.write("body.obj", "v 0 0 0\nv 50 0 0\nv 0 30 170\nf 1 2 3\n");
    prepare(R"({"mesh": "body.obj", "scale": 0.01})");
    EXPECT_EQ(warnings, "");
    prepare(R"({"mesh": "body.obj"})");
    EXPECT_THAT(warnings, HasSubstr("0.01"));
}

TEST_F(Colliders, ASequenceBlendsAndThenHoldsOrLoops) {
    writeFrames({{"9.obj", 0}, {"10.obj", 1}, {"11.obj", 5}});
    const ColliderMesh held = prepare(R"({"sequence": {"file": "10.obj", "frame_rate": 2}})");
    const ColliderMesh looped = prepare(R"({"sequence": {"file": "11.obj", "frame_rate": 2, "loop": true}})");
    for (const auto& [time, heldHeight, loopedHeight] : {Point{0, 0, 0},
                                                         {0.25, 0.5, 0.5},
                                                         {0.875, 4, 4},
                                                         {1, 5, 5},
                                                         {1.25, 5, 2.5},
                                                         {1.5, 5, 0},
                                                         {300.5, 5, 1}}) {
        EXPECT_THAT(held.positionsAt(time)[1], isNear({2, 0, heldHeight})) << time;
        EXPECT_THAT(looped.positionsAt(time)[1], isNear({2, 0, loopedHeight})) << time;
    }
    EXPECT_EQ(warnings, "");
}

TEST_F(Colliders, ASequenceIsPlacedBlendedAndThenMovedByItsKeys) {
    writeFrames({{"1.obj", 0}, {"2.obj", 1}, {"4.obj", 1}});
    const ColliderMesh mesh =
        prepare(R"({"sequence": {"file": "1.obj", "frame_rate": 1}, "scale": 2, "translate": [0, 0, 1],
                                          "keys": [{"time": 0.5, "rotate": [180, 0, 0]}]})");
    EXPECT_THAT(mesh.positionsAt(0.5)[0], isNear({0, 4, 0}));
    EXPECT_THAT(warnings, HasSubstr("skip from 2.obj to 4.obj"));
}

TEST_F(Colliders, PlanesAndSpheresArePlacedAndNoFileIsReadForTheSetup) {
    const cloth::Setup setup =
        setupWith(R"({"mesh": "absent.obj"}, {"sequence": {"file": "absent1.obj", "frame_rate": 1}},
        {"plane": {"point": [0, 0, 1], "normal": [0, 0, 5]}, "scale": 2, "rotate": [90, 0, 0], "translate": [1, 0, 0]},
        {"sphere": {"centre": [1, 0, 0], "radius": 1}, "scale": 3, "rotate": [0, 0, 90], "translate": [0, 0, 1]})");
    EXPECT_EQ(setup.meshColliders.at(1).name, "colliders.1");
    EXPECT_EQ(setup.colliders.at(1).name, "colliders.3");
    EXPECT_THAT(setup.colliders[0].anchor, isNear({1, -2, 0}));
    EXPECT_THAT(setup.colliders[0].normal, isNear({0, -1, 0}));
    EXPECT_THAT(setup.colliders[1].anchor, isNear({0, 3, 1}));
    EXPECT_EQ(setup.colliders[1].radius, 3);
}

TEST_F(Colliders, RefusalsNameTheColliderAndTheCause) {
    const std::pair<const char*, const char*> refusals[] = {
        {R"({"mesh": "absent.obj"})", "absent.obj"},
        {R"({"sequence": {"file": "1.obj"}})", "frame_rate is missing"},
        {R"({"box": {"size": [1, 0, 1]}})", "box.size"},
        {R"({"box": {}, "scale": 1e-30})", "across"},
        {R"({"box": {"size": [99, 1, 1]}, "scale": 1e6})", "from the origin"},
        {R"({"sphere": {"radius": 1e-200}, "scale": 1e-200})", "no size"},
        {R"({"capsule": {"radius": 1e-9}})", "too slender"},
        {R"({"capsule": {"radius": 1e-320}})", "too slender"},
        {R"({"lathe": {"profile": [{"radius": 1, "height": 0}]}})", "encloses nothing"},
        {R"({"lathe": {"profile": [{"radius": 0, "height": 0}, {"radius": 0, "height": 1}]}})",
         "encloses nothing"},
        {R"({"lathe": {"smooth": true, "profile": [{"radius": 1e-9, "height": 0}, {"radius": 0, "height": 1}]}})",
         "too slender"},
    };
    for (const auto& refusal : refusals) {
        EXPECT_THAT(messageOf<BadInput>([&] { prepare(refusal.first); }),
                    testing::AllOf(HasSubstr("colliders.0"), HasSubstr(refusal.second)));
    }
}

TEST(AirAndCounting, AreOffUnlessAskedForAndMayChangeDuringARun) {
    const std::string plain = R"({"cloths": [{"sheet": {}}]})";
    const std::string windy =
        R"({"cloths": [{"sheet": {}}], "air": {"wind": [3, 0, 0]}, "count_crossings": true})";
    EXPECT_EQ(setupFrom(plain).air.density, 0);
    EXPECT_FALSE(setupFrom(plain).countCrossings);
    EXPECT_EQ(setupFrom(windy).air.density, 1.2);
    EXPECT_EQ(setupFrom(windy).air.wind, (Point{3, 0, 0}));
    EXPECT_TRUE(setupFrom(windy).countCrossings);
    const std::vector<Parameter> declared = clothParameters();
    EXPECT_TRUE(differOnlyInLive(declared, resolve(declared, Json::parse(plain), "."),
                                 resolve(declared, Json::parse(windy), ".")));
}

}  // namespace
}  // namespace weft::cloth
