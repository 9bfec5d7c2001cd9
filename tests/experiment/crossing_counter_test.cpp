#include "core/experiment/crossing_counter.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace weft {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pointwise;
using testing::UnorderedElementsAre;

auto isAt(const Point& place) {
    return Pointwise(DoubleNear(1e-12), place);
}

/// A square of 2 m about the origin in the plane z = 0. Its diagonal x = y is a welded seam.
struct Square : testing::Test {
    [[nodiscard]] FrameCrossings find() const { return CrossingCounter(scene).find(frame); }

    FrameCrossings withSphere(const Point& centre, double radius) {
        frame.shapes = {{Shape::Kind::Sphere, centre, {1, 0, 0, 0}, {radius, radius, radius}}};
        return find();
    }

    Scene scene{.vertexCount = 6, .triangles = {{0, 1, 2}, {3, 4, 5}}, .weldedTo = {0, 1, 2, 0, 2, 5}};
    Frame frame{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}};
};

TEST_F(Square, NeitherASeamNorLyingOnAPlaneIsACrossing) {
    frame.shapes = {{Shape::Kind::Plane}};
    EXPECT_THAT(find().places, IsEmpty());
}

TEST_F(Square, EachEdgeThroughAPlaneCountsOnce) {
    const double half = std::sqrt(0.5);
    frame.shapes = {{Shape::Kind::Plane, {0.5, 7, 7}, {half, 0, half, 0}}};
    EXPECT_THAT(find().places,
                UnorderedElementsAre(isAt({0.5, -1, 0}), isAt({0.5, 0.5, 0}), isAt({0.5, 1, 0})));
    EXPECT_THAT(find().triangles, ElementsAre(0, 1));
}

TEST_F(Square, ASphereCrossesAtACornerAnEdgeOrAFace) {
    EXPECT_THAT(withSphere({1, -1, 0.3}, 0.5).places,
                UnorderedElementsAre(isAt({0.6, -1, 0}), isAt({1, -0.6, 0})));
    EXPECT_THAT(withSphere({0, 1, 0.3}, 0.5).places, ElementsAre(isAt({0.4, 1, 0})));
    EXPECT_THAT(find().triangles, ElementsAre(1));
    EXPECT_THAT(withSphere({0.5, -0.5, 0.1}, 0.2).places, ElementsAre(isAt({0.5, -0.5, 0})));
    EXPECT_THAT(find().triangles, ElementsAre(0));
}

TEST_F(Square, ASphereBesideOrAroundItDoesNot) {
    EXPECT_THAT(withSphere({0.5, -0.5, 0.201}, 0.2).places, IsEmpty());
    EXPECT_THAT(withSphere({1.3, -1, 0}, 0.2).places, IsEmpty());
    EXPECT_THAT(withSphere({0.5, -0.5, 0}, 3).places, IsEmpty());
}

TEST_F(Square, BodiesCountAsPosedAndNotAgainstEachOther) {
    const Body spike{{{0.5, 0.4, 1}, {0.5, 0.6, 1}, {0.5, 0.5, 3}}, {{0, 1, 2}}};
    scene.bodies = {spike, spike};
    frame.bodies = {{}, {}};
    EXPECT_THAT(find().places, IsEmpty());

    frame.bodies[1] = {{0, 0, 2}, {0, 1, 0, 0}};  // half a turn about x, so that it points down
    EXPECT_THAT(find().places, UnorderedElementsAre(isAt({0.5, -0.45, 0}), isAt({0.5, -0.55, 0})));
    EXPECT_THAT(find().triangles, ElementsAre(0));

    frame.bodies[1] = {.positions = {{-0.5, 0.4, 1}, {-0.5, 0.6, 1}, {-0.5, 0.5, -1}}};
    EXPECT_THAT(find().triangles, ElementsAre(1));
}

}  // namespace
}  // namespace weft
