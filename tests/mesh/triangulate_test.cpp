#include "core/mesh/triangulate.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace weft {
namespace {

using Outline = std::vector<std::array<double, 2>>;

/// By the shoelace formula.
double areaOf(const Outline& outline) {
    double twice = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const auto& next = outline[(i + 1) % outline.size()];
        twice += outline[i][0] * next[1] - outline[i][1] * next[0];
    }
    return twice / 2;
}

/// Triangles that all face the outline's way, and add up to its area, cover it exactly. They are cut in a
/// tilted plane far from the origin, from each starting corner up to `starts`, and in both directions.
void expectCovered(Outline outline, std::size_t triangleCount, std::size_t starts = 100) {
    for (std::size_t attempt = 0; attempt < 2 * std::min(starts, outline.size()); ++attempt) {
        std::reverse(outline.begin(), outline.end());
        if (attempt % 2 == 0) std::rotate(outline.begin(), outline.begin() + 1, outline.end());
        std::vector<Point> corners;
        for (const auto& [x, y] : outline) {
            corners.push_back({100 + (2 * x - 2 * y) / 3, (2 * x + y) / 3 - 7, (x + 2 * y) / 3});
        }
        std::vector<Triangle> triangles;
        triangulate(corners, triangles);
        ASSERT_EQ(triangles.size(), triangleCount) << "attempt " << attempt;

        const double whole = areaOf(outline);
        double sum = 0;
        for (const auto& [a, b, c] : triangles) {
            const double share = areaOf({outline[a], outline[b], outline[c]}) / whole;
            ASSERT_GT(share, 0) << "attempt " << attempt;
            sum += share;
        }
        ASSERT_NEAR(sum, 1, 1e-9) << "attempt " << attempt;
    }
}

TEST(Triangulate, CutsAConcaveQuadAtItsNotch) {
    expectCovered({{0, 0}, {10, -1}, {9, 0}, {10, 1}}, 2);
}

TEST(Triangulate, MakesNoFlatTriangleAtAStraightCorner) {
    expectCovered({{0, 0}, {1, 0}, {2, 0}, {1, 5}}, 2);
    expectCovered({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {1.5, 1}}, 5);
}

TEST(Triangulate, CoversACombAndASpiral) {
    expectCovered(
        {{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 10);
    expectCovered(
        {{0, 0}, {5, 0}, {5, 5}, {1, 5}, {1, 2}, {3, 2}, {3, 3}, {2, 3}, {2, 4}, {4, 4}, {4, 1}, {0, 1}}, 10);
}

TEST(Triangulate, LeavesKeyholesOpen) {
    expectCovered({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}, 8);
    expectCovered({{0, 0},
                   {7, 0},
                   {7, 3},
                   {0, 3},
                   {0, 0},
                   {1, 1},
                   {1, 2},
                   {2, 2},
                   {4, 2},
                   {5, 2},
                   {5, 1},
                   {4, 1},
                   {4, 2},
                   {2, 2},
                   {2, 1},
                   {1, 1}},
                  14);
}

TEST(Triangulate, IgnoresRepeatedCorners) {
    expectCovered({{0, 0}, {1, 0}, {0, 1}, {0, 1}}, 1);
    expectCovered({{0, 0}, {2, 0}, {2, 0}, {1, 1}, {2, 2}, {0, 2}, {0, 0}}, 3);
}

TEST(Triangulate, CoversAVeryThinFace) {
    expectCovered({{0, 0}, {1, 0}, {1, 2e-6}, {0.5, 1e-6}, {0, 2e-6}}, 3);
}

TEST(Triangulate, CoversRandomStarsWithAndWithoutAHole) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> radius(0.4, 1);
    const auto star = [&](int corners, double size, double direction) {
        Outline outline;
        for (int i = 0; i < corners; ++i) {
            const double angle = direction * 2 * std::numbers::pi * i / corners;
            const double r = size * radius(random);
            outline.push_back({r * std::cos(angle), r * std::sin(angle)});
        }
        return outline;
    };
    for (int corners = 5; corners < 200; ++corners) {
        Outline outline = star(corners, 1, 1);
        expectCovered(outline, corners - 2, 2);
        const Outline hole = star(corners, 0.3, -1);
        outline.push_back(outline.front());
        outline.insert(outline.end(), hole.begin(), hole.end());
        outline.push_back(hole.front());
        expectCovered(outline, outline.size() - 2, 2);
    }
}

TEST(Triangulate, GivesTrianglesForFlatAndTangledFaces) {
    std::mt19937 random(2);
    std::uniform_real_distribution<double> anywhere;
    std::vector<Point> tangle;
    std::vector<Point> line;
    for (int i = 0; i < 300; ++i) {
        tangle.push_back({anywhere(random), anywhere(random), anywhere(random)});
        line.push_back({anywhere(random), 0, 0});
    }
    std::vector<Triangle> triangles;
    triangulate(tangle, triangles);
    EXPECT_EQ(triangles.size(), 298);
    triangulate(line, triangles);
    EXPECT_EQ(triangles.size(), 298);
    triangulate(std::vector<Point>(5), triangles);
    EXPECT_EQ(triangles.size(), 1);
}

}  // namespace
}  // namespace weft
