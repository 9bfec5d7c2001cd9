#include "core/mesh/crossings.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <random>
#include <set>

#include "core/mesh/orientation.hpp"

namespace weft {
namespace {

using Hit = std::array<std::uint32_t, 3>;  // the edge's ends, then the triangle
using Whole = std::array<std::int64_t, 3>;
using Map = std::function<Point(const Point&)>;

std::vector<Hit> hitsOf(const Mesh& mesh, std::size_t firstObstacle = SIZE_MAX, bool selfToo = true) {
    std::vector<Hit> hits;
    for (const Crossing& crossing : findCrossings(mesh.positions, mesh.triangles, firstObstacle, selfToo)) {
        hits.push_back({crossing.edge[0], crossing.edge[1], crossing.triangle});
    }
    return hits;
}

Mesh mapped(Mesh mesh, const Map& map) {
    for (Point& point : mesh.positions) point = map(point);
    return mesh;
}

void addGrid(Mesh& mesh, std::uint32_t side, const std::function<Point(double, double)>& place) {
    for (std::uint32_t j = 0; j < side; ++j) {
        for (std::uint32_t i = 0; i < side; ++i) {
            const auto corner = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.push_back(place(i, j));
            if (i + 1 == side || j + 1 == side) continue;
            mesh.triangles.push_back({corner, corner + 1, corner + side + 1});
            mesh.triangles.push_back({corner, corner + side + 1, corner + side});
        }
    }
}

std::int64_t determinant(const Whole& a, const Whole& b, const Whole& c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/// Solves p + t (q - p) = a + u (b - a) + v (c - a) by Cramer's rule, for small whole coordinates.
bool crossesInIntegers(const Mesh& mesh, std::uint32_t p, std::uint32_t q, const Triangle& corners) {
    const auto between = [&](std::uint32_t from, std::uint32_t to) {
        const Point offset = geometry::minus(mesh.positions[to], mesh.positions[from]);
        return Whole{std::llround(offset[0]), std::llround(offset[1]), std::llround(offset[2])};
    };
    const Whole ab = between(corners[0], corners[1]);
    const Whole ac = between(corners[0], corners[2]);
    const Whole back = between(q, p);
    const Whole ap = between(corners[0], p);
    const std::int64_t whole = determinant(ab, ac, back);
    const std::int64_t sign = whole < 0 ? -1 : 1;
    const std::int64_t u = sign * determinant(ap, ac, back);
    const std::int64_t v = sign * determinant(ab, ap, back);
    const std::int64_t t = sign * determinant(ab, ac, ap);
    return t > 0 && t < sign * whole && u >= 0 && v >= 0 && u + v <= sign * whole;
}

std::vector<Hit> bruteForce(const Mesh& mesh, std::size_t firstObstacle, bool selfToo) {
    std::set<Hit> hits;
    for (std::uint32_t owner = 0; owner < mesh.triangles.size(); ++owner) {
        for (std::uint32_t other = 0; other < mesh.triangles.size(); ++other) {
            const int obstacles =
                static_cast<int>(owner >= firstObstacle) + static_cast<int>(other >= firstObstacle);
            if (obstacles == 2 || (obstacles == 0 && !selfToo)) continue;
            for (std::size_t side = 0; side < 3; ++side) {
                const auto [p, q] =
                    std::minmax(mesh.triangles[owner][side], mesh.triangles[owner][(side + 1) % 3]);
                if (crossesInIntegers(mesh, p, q, mesh.triangles[other])) hits.insert({p, q, other});
            }
        }
    }
    return {hits.begin(), hits.end()};
}

/// Two crumpled grids and some large triangles on a coarse lattice, where points often share a plane or a
/// line.
Mesh latticeScene(unsigned seed) {
    std::mt19937 random(seed);
    const auto draw = [&](unsigned count) { return static_cast<double>(random() % count); };
    Mesh mesh;
    addGrid(mesh, 9, [&](double i, double j) { return Point{i + draw(3), j + draw(3), 3 + draw(3)}; });
    addGrid(mesh, 7, [&](double i, double j) { return Point{i + draw(2), 3 + draw(3), j + draw(2)}; });
    for (int large = 0; large < 12; ++large) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (int corner = 0; corner < 3; ++corner) {
            mesh.positions.push_back({4 * draw(12) - 20, 4 * draw(12) - 20, 4 * draw(12) - 20});
        }
        mesh.triangles.push_back({first, first + 1, first + 2});
    }
    return mesh;
}

TEST(Orientation, ResolvesAVolumeOfOneAmongProductsOfAHundredBits) {
    // Cassini's identity: F(n + 1) F(n - 1) - F(n)^2 = (-1)^n.
    double before = 0;
    double now = 1;
    for (int n = 1; n <= 77; ++n) {
        const double next = before + now;
        EXPECT_EQ(orientation({0, 0, 0}, {next, now, 0}, {now, before, 0}, {3, 5, 1}), n % 2 == 0 ? 1 : -1)
            << n;
        before = std::exchange(now, next);
    }
}

TEST(Orientation, SeesTheSmallestDoubleBesideTheLargest) {
    constexpr double kHuge = std::numeric_limits<double>::max();
    constexpr double kTiny = std::numeric_limits<double>::denorm_min();
    const Point a{-kHuge, -kHuge, -kHuge};
    const Point b{kHuge, -kHuge, kHuge};
    const Point c{0, kHuge, 0};  // the plane is z = x
    EXPECT_EQ(orientation(a, b, c, {kTiny, 1, 2 * kTiny}), 1);
    EXPECT_EQ(orientation(a, b, c, {kTiny, 1, kTiny}), 0);
    EXPECT_EQ(orientation(a, b, c, {kTiny, 1, 0}), -1);
}

TEST(Crossings, AnEdgeMustGoThroughTheTriangleOrItsRim) {
    const auto count = [](const Point& from, const Point& to) {
        // The second triangle is only an edge.
        return hitsOf({{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, from, to}, {{0, 1, 2}, {3, 4, 4}}}).size();
    };
    EXPECT_EQ(count({1, 1, -1}, {1, 1, 1}), 1U);
    EXPECT_EQ(count({2, 2, -1}, {2, 2, 1}), 1U) << "through an edge";
    EXPECT_EQ(count({4, 0, -1}, {4, 0, 1}), 1U) << "through a corner";
    EXPECT_EQ(count({1, 1, -1e-300}, {1, 1, 1}), 1U) << "barely through";
    EXPECT_EQ(count({2, std::nextafter(2.0, 3.0), -1}, {2, 2, 1}), 0U) << "barely past";
    EXPECT_EQ(count({1, 1, 0}, {1, 1, 1}), 0U) << "ending on it";
    EXPECT_EQ(count({-1, 1, 0}, {5, 1, 0}), 0U) << "in its plane";
}

TEST(Crossings, TellsThePlace) {
    const Mesh mesh{{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 1, -1}, {4, 1, 3}, {-9, 1, 3}},
                    {{0, 1, 2}, {3, 4, 5}}};
    const std::vector<Crossing> found = findCrossings(mesh.positions, mesh.triangles, 2);
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(found[0].place, (Point{0, 1, 0}));
    EXPECT_EQ(found[1].place, (Point{1, 1, 0}));
}

TEST(Crossings, AgreeWithBruteForceUnderMapsThatDefeatRounding) {
    // Each map is affine and rounds nothing, so it keeps the crossings.
    const auto squash = [](const Point& p) {
        const double along = 0x1p44 * (p[0] + 2 * p[1] - 3 * p[2]);
        return Point{along + p[0], p[1] - along, along + p[2]};
    };
    const auto scale = [](int x, int y, int z) {
        return [=](const Point& p) {
            return Point{std::ldexp(p[0], x), std::ldexp(p[1], y), std::ldexp(p[2], z)};
        };
    };
    const Map maps[] = {scale(0, 0, 0),
                        squash,
                        scale(-1074, -1074, -1074),
                        scale(1018, 1018, 1018),
                        scale(-540, -540, 1000),
                        scale(-350, -360, -365),
                        [](const Point& p) {
                            return Point{p[0] + 0x1p52, p[1] - 0x1p51, p[2]};
                        }};
    for (unsigned seed = 0; seed < 6; ++seed) {
        const Mesh mesh = latticeScene(seed);
        const std::size_t firstObstacle =
            std::array{mesh.triangles.size(), std::size_t{128}, std::size_t{100}}[seed % 3];
        const bool selfToo = seed < 4;
        const std::vector<Hit> expected = bruteForce(mesh, firstObstacle, selfToo);
        ASSERT_GT(expected.size(), 50U);
        for (const Map& map : maps) {
            EXPECT_EQ(hitsOf(mapped(mesh, map), firstObstacle, selfToo), expected)
                << seed << ", map " << &map - maps;
        }
    }
}

TEST(Crossings, AFlatSheetHasNoneHoweverItIsTurned) {
    for (const double angle : {0.0, 0.3, std::atan(1.0), 1.4835, 2 * std::atan(1.0)}) {
        Mesh mesh;
        addGrid(mesh, 60, [&](double i, double j) {
            const double across = j / 59 * std::cos(angle);
            return Point{i / 59 * std::cos(angle) - across * std::sin(angle),
                         i / 59 * std::sin(angle) + across * std::cos(angle),
                         0.55 + j / 59 * std::sin(angle)};
        });
        EXPECT_THAT(hitsOf(mesh), testing::IsEmpty()) << angle;
    }
}

TEST(Crossings, LargeSheetsThatCrossEdgeThroughEdgeAreCounted) {
    constexpr std::uint32_t kSide = 100;
    Mesh mesh;
    addGrid(mesh, kSide, [](double i, double j) { return Point{i, j - 49.5, 0}; });
    addGrid(mesh, kSide, [](double i, double j) { return Point{i, 0, j - 49.5}; });
    // In each sheet 2 kSide - 1 edges meet the x axis, each on an edge of two triangles, or one at the two
    // ends.
    constexpr std::size_t kEachWay = 2 * (2 * kSide - 1) - 2;
    const std::vector<Hit> hits = hitsOf(mesh);
    EXPECT_EQ(hits.size(), 2 * kEachWay);
    EXPECT_EQ(hitsOf(mesh, mesh.triangles.size() / 2, false), hits);
    EXPECT_THAT(hitsOf(mesh, 0), testing::IsEmpty());
    EXPECT_THAT(hitsOf(mesh, mesh.triangles.size(), false), testing::IsEmpty());
}

TEST(Crossings, TrianglesThatAreNotFiniteAreLeftOut) {
    const Mesh clean = latticeScene(1);
    for (const double bad : {std::nan(""), HUGE_VAL, -HUGE_VAL}) {
        Mesh mesh = clean;
        const auto extra = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.push_back({1, bad, 1});
        for (std::uint32_t corner = 0; corner < 80; ++corner)
            mesh.triangles.push_back({corner, corner + 1, extra});
        EXPECT_EQ(hitsOf(mesh), hitsOf(clean));
    }
    EXPECT_THAT(hitsOf({}), testing::IsEmpty());
}

}  // namespace
}  // namespace weft
