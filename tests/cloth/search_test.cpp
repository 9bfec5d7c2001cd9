#include <map>
#include <set>

#include "core/cloth/cpu/cpu_backend.hpp"
#include "core/cloth/cpu/cpu_contact.hpp"
#include "core/cloth/prepare/build_model.hpp"
#include "tests/cloth/backend_test.hpp"
#include "tests/cloth/dice.hpp"
#include "tests/cloth/mesh_files.hpp"
#include "tests/cloth/true_distance.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::cloth {
namespace {

constexpr double kThickness = 0.003;  // m: under half the distance of any two parts at rest
constexpr int kSide = 22;

using Nodes = std::array<std::uint32_t, 4>;
using PairName = std::pair<PairKind, Nodes>;

/// The same for every order in which a pair can be given.
PairName nameOf(PairKind kind, Nodes nodes) {
    if (kind == PairKind::VertexTriangle) {
        std::sort(nodes.begin() + 1, nodes.end());
        return {kind, nodes};
    }
    std::sort(nodes.begin(), nodes.begin() + 2);
    std::sort(nodes.begin() + 2, nodes.end());
    return {kind, std::min(nodes, Nodes{nodes[2], nodes[3], nodes[0], nodes[1]})};
}

/// Cloth and then a collider, by the model's node numbers.
struct Crumple {
    ContactModel model;
    std::vector<Exact> points;
    std::vector<Triangle> triangles;
};

Point crumpled(const Point& rest, const Point& phase, Dice& dice) {
    const Point noise = dice.inCube(0.004);
    return {0.07 * std::sin(15 * rest[0] + 4 * rest[1] + phase[0]) + noise[0],
            0.07 * std::sin(13 * rest[1] - 5 * rest[0] + phase[1]) + noise[1],
            0.03 * std::sin(9 * rest[0] + 11 * rest[1] + phase[2]) + noise[2]};
}

Crumple randomCrumple(Dice& dice) {
    const ScratchFolder folder;
    const auto flat = [&](int i, int j) {
        const Point jitter = dice.inCube(0.002);
        return Point{0.02 * i + jitter[0], 0.02 * j + jitter[1], 1};
    };
    Setup setup = sceneOf({.mesh = folder.write("sheet.obj", gridObj(kSide, kSide, flat)),
                           .fabric = isotropic(300, 0.3, 1e-5)});
    setup.cloths[0].fabric.thickness = kThickness;
    setup.selfContact = true;
    setup.meshColliders.push_back({.shape = BoxShape{{}, {0.1, 0.08, 0.04}}});

    const Log quiet = [](const Diagnostic&) {};
    const Geometry geometry = prepareGeometry(setup, quiet);
    const std::vector<ColliderMesh> meshes = prepareColliderMeshes(setup, quiet);
    const Model model = buildModel(geometry, setup, std::vector<bool>(geometry.rest.size()),
                                   CpuBackend().patchLimits(), 0, quiet);
    const Point phase = dice.inCube(3);
    std::vector<Point> positions = geometry.rest;
    for (Point& position : positions) position = crumpled(position, phase, dice);
    ContactScene scene(geometry, setup, meshes, {}, model);
    scene.review(positions, 0, {});

    Crumple crumple{scene.model(), std::vector<Exact>(positions.size()), {}};
    for (NodeTraits& traits : crumple.model.traits) traits.flags = 0;
    for (std::size_t node = 0; node < positions.size(); ++node)
        crumple.points[model.nodeOf[node]] = exactOf(positions[node]);
    for (Triangle triangle : geometry.scene.triangles) {
        for (std::uint32_t& corner : triangle) corner = model.nodeOf[geometry.nodeOf[corner]];
        crumple.triangles.push_back(triangle);
    }
    const std::uint32_t first = crumple.model.constants.clothNodes;
    for (const Point& point : meshes[0].frames[0]) crumple.points.push_back(exactOf(point));
    for (const auto& [a, b, c] : meshes[0].triangles)
        crumple.triangles.push_back({first + a, first + b, first + c});
    return crumple;
}

/// Every pair within about its gap, with its distance as a share of that.
std::map<PairName, double> nearByBruteForce(const Crumple& crumple) {
    const std::uint32_t clothNodes = crumple.model.constants.clothNodes;
    std::map<PairName, double> near;
    const auto measure = [&](PairKind kind, const Nodes& nodes) {
        const auto& [a, b, c, d] = nodes;
        if (a == b || a == c || a == d || b == c || b == d || std::min(a, d) >= clothNodes) return;
        const PairCorners at{crumple.points[a], crumple.points[b], crumple.points[c], crumple.points[d]};
        const double reach =
            lengthOf(at[3] - at[2]) + lengthOf(at[1] - at[kind == PairKind::EdgeEdge ? 0 : 2]);
        if (lengthOf(at[0] - at[2]) > reach + 2 * kThickness) return;
        const double share =
            trueDistance(kind, at) / (std::max(a, d) < clothNodes ? kThickness : kThickness / 2);
        if (share < 1.01) near[nameOf(kind, nodes)] = share;
    };
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const auto& [a, b, c] : crumple.triangles) {
        edges.insert({std::minmax(a, b), std::minmax(b, c), std::minmax(c, a)});
        for (std::uint32_t node = 0; node < crumple.points.size(); ++node)
            measure(PairKind::VertexTriangle, {node, a, b, c});
    }
    for (auto first = edges.begin(); first != edges.end(); ++first) {
        for (auto second = edges.begin(); second != first; ++second)
            measure(PairKind::EdgeEdge, {first->first, first->second, second->first, second->second});
    }
    return near;
}

TEST(ContactSearch, ListsOnceEachPairThatBruteForceFinds) {
    for (std::uint32_t seed = 0; seed < 3; ++seed) {
        Dice dice(seed);
        const Crumple crumple = randomCrumple(dice);
        ASSERT_EQ(crumple.points.size(), crumple.model.traits.size());
        const std::map<PairName, double> near = nearByBruteForce(crumple);
        EXPECT_GT(near.size(), 1000U);

        std::set<PairName> listed;
        for (const NearPair& pair : findOverlaps(crumple.model)) {
            const PairName name = nameOf(pair.kind, std::to_array(pair.nodes.node));
            ASSERT_TRUE(near.contains(name)) << "too far: " << testing::PrintToString(name.second);
            ASSERT_TRUE(listed.insert(name).second) << "twice: " << testing::PrintToString(name.second);
        }
        for (const auto& [name, share] : near)
            ASSERT_TRUE(share > 0.99 || listed.contains(name))
                << "missed: " << testing::PrintToString(name.second);
    }
}

}  // namespace
}  // namespace weft::cloth
