#include "core/mesh/repair.hpp"

#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "core/mesh/mesh_report.hpp"

namespace weft {
namespace {

using testing::HasSubstr;
using Numbers = std::vector<std::uint32_t>;
using Counts = std::map<std::string, std::uint64_t>;

Counts countsOf(const std::vector<MeshProblem>& problems) {
    Counts counts;
    for (const MeshProblem& problem : problems) counts[problem.kind] = problem.count;
    return counts;
}

std::size_t placesIn(const Mesh& mesh) {
    const Numbers weldedTo = repair(mesh).weldedTo;
    return std::set(weldedTo.begin(), weldedTo.end()).size();
}

void addGrid(Mesh& mesh, std::uint32_t side, double spacing, const Point& corner = {}) {
    for (std::uint32_t j = 0; j < side; ++j) {
        for (std::uint32_t i = 0; i < side; ++i) {
            const auto last = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.push_back({corner[0] + i * spacing, corner[1] + j * spacing, corner[2]});
            if (i == 0 || j == 0) continue;
            mesh.triangles.push_back({last - side - 1, last - side, last});
            mesh.triangles.push_back({last - side - 1, last, last - 1});
        }
    }
}

Mesh grid(std::uint32_t side, double spacing, const Point& corner = {}) {
    Mesh mesh;
    addGrid(mesh, side, spacing, corner);
    return mesh;
}

/// Every triangle with vertices of its own, each moved by up to `noise` along every axis.
Mesh shattered(const Mesh& mesh, double noise) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> shift(-1, 1);
    Mesh pieces{.triangles = mesh.triangles};
    for (Triangle& triangle : pieces.triangles) {
        for (std::uint32_t& vertex : triangle) {
            Point position = mesh.positions[vertex];
            for (double& coordinate : position) coordinate += noise * shift(random);
            vertex = static_cast<std::uint32_t>(pieces.positions.size());
            pieces.positions.push_back(position);
        }
    }
    return pieces;
}

TEST(Repair, LeavesASoundMeshAlone) {
    const RepairedMesh repaired = repair(grid(2, 1));
    EXPECT_EQ(repaired.weldedTo, (Numbers{0, 1, 2, 3}));
    EXPECT_EQ(repaired.keptTriangles, (Numbers{0, 1}));
    EXPECT_TRUE(repaired.problems.empty());
}

TEST(Repair, WeldsASeamToItsFirstVertices) {
    for (const double noise : {0.0, 1e-6}) {
        const RepairedMesh repaired = repair(shattered(grid(2, 1), noise));
        EXPECT_EQ(repaired.weldedTo, (Numbers{0, 1, 2, 0, 2, 5}));
        EXPECT_EQ(countsOf(repaired.problems), (Counts{{"coincident-vertices", 2}}));
    }
}

TEST(Repair, WeldsAcrossTheRoundingOfExports) {
    EXPECT_EQ(placesIn(shattered(grid(30, 0.001), 5e-7)), 900) << "six decimals, in metres";
    EXPECT_EQ(placesIn(shattered(grid(30, 40), 5e-4)), 900) << "three decimals, in millimetres";
    EXPECT_EQ(placesIn(shattered(grid(30, 0.05, {1000, 0, 0}), 3e-5)), 900) << "floats, far from the origin";
}

TEST(Repair, WeldsAnEdgeOntoTheInsideOfAPanel) {
    Mesh mesh = grid(3, 1);
    mesh.positions.insert(mesh.positions.end(), {{1, 1, 1e-7}, {1, 1, 1}, {2, 1, 1}});
    mesh.triangles.push_back({9, 10, 11});
    EXPECT_EQ(repair(mesh).weldedTo[9], 4);
}

TEST(Repair, NeverWeldsFineDetail) {
    EXPECT_EQ(placesIn(grid(30, 1e-8)), 900);
    EXPECT_EQ(placesIn(grid(30, 1e-3, {5e6, 0, 0})), 900);

    Mesh onVastGround = grid(30, 1e-4);
    addGrid(onVastGround, 2, 1000, {0, 0, -1e-4});
    EXPECT_EQ(placesIn(onVastGround), 904);

    Mesh lined = grid(10, 0.1);
    addGrid(lined, 10, 0.1, {0, 0, 1e-4});
    EXPECT_EQ(placesIn(lined), 200);
}

TEST(Repair, DropsCollapsedAndRepeatedTrianglesButKeepsFlatOnes) {
    const Mesh mesh{.positions = {{0, 0, 0}, {2, 0, 0}, {1, 1, 0}, {1, 0, 0}, {1, 1, 1e-9}, {9, 9, 9}},
                    .triangles = {{0, 1, 2}, {1, 1, 2}, {2, 4, 0}, {4, 1, 0}, {1, 0, 3}, {1, 2, 0}}};
    const RepairedMesh repaired = repair(mesh);
    EXPECT_EQ(repaired.keptTriangles, (Numbers{0, 4}));
    EXPECT_EQ(countsOf(repaired.problems), (Counts{{"coincident-vertices", 1},
                                                   {"zero-area", 2},
                                                   {"repeated-faces", 2},
                                                   {"flat-faces", 1},
                                                   {"unused-vertices", 1}}));
    EXPECT_THAT(repaired.problems.back().message, HasSubstr("1 vertex is in no triangle (at vertex 5)"));
}

TEST(Repair, ReportsFinsFlipsAndSlivers) {
    const Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0.5, 0, 0.01}, {1, 1, 0}},
                    .triangles = {{0, 1, 2}, {1, 0, 3}, {0, 1, 4}, {1, 2, 5}}};
    const RepairedMesh repaired = repair(mesh);
    EXPECT_EQ(repaired.keptTriangles.size(), 4);
    EXPECT_EQ(countsOf(repaired.problems),
              (Counts{{"non-manifold", 1}, {"flipped-faces", 1}, {"slivers", 1}}));
}

TEST(UnitHint, SuggestsAScaleOnlyForAHugeMesh) {
    EXPECT_EQ(unitHint(grid(2, 3)), "");
    EXPECT_THAT(unitHint(grid(2, 120)), HasSubstr("centimetres: if so, set scale to 0.01 "));
    EXPECT_THAT(unitHint(grid(2, 1200)), HasSubstr("millimetres: if so, set scale to 0.001 "));
    EXPECT_EQ(unitHint(grid(2, 1200), 0.001), "");
    EXPECT_THAT(unitHint(grid(2, 1200), 0.01), HasSubstr("set scale to 0.0001 "));
}

TEST(MeshReport, MeasuresTheFileAsItIs) {
    Mesh mesh = shattered(grid(3, 50, {1, 2, 3}), 0);
    mesh.positions.push_back({1e6, 0, 0});
    const MeshReport report = reportOn(mesh);
    EXPECT_EQ(report.vertices, 10);
    EXPECT_EQ(report.triangles, 8);
    EXPECT_DOUBLE_EQ(report.area, 10'000);
    EXPECT_EQ(report.bounds.low, (Point{1, 2, 3}));
    EXPECT_EQ(report.bounds.high, (Point{101, 102, 3}));
    EXPECT_EQ(countsOf(report.problems),
              (Counts{{"coincident-vertices", 15}, {"unused-vertices", 1}, {"units", 1}}));
}

}  // namespace
}  // namespace weft
