#include "core/cloth/contact/proximity.hpp"

#include <gtest/gtest.h>

#include "tests/cloth/dice.hpp"
#include "tests/cloth/true_distance.hpp"

namespace weft::cloth {
namespace {

Exact widened(const Vec3<float>& vector) {
    return {vector.x, vector.y, vector.z};
}

PairShape shapeOf(const PairCorners& corners) {
    PairShape shape{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Exact to = corners[i + 1] - corners[0];
        shape.to[i] = {static_cast<float>(to.x), static_cast<float>(to.y), static_cast<float>(to.z)};
    }
    return shape;
}

PairCorners cornersAt(const PairShape& start, const PairShape& move, double time) {
    PairCorners corners{};
    for (std::size_t i = 0; i < 3; ++i) corners[i + 1] = widened(start.to[i]) + widened(move.to[i]) * time;
    return corners;
}

PairCorners randomCorners(Dice& dice, double size) {
    return {exactOf(dice.inCube(size)), exactOf(dice.inCube(size)), exactOf(dice.inCube(size)),
            exactOf(dice.inCube(size))};
}

/// Some lie almost in one plane, as neighbours in a sheet do, and some have parallel or collapsed edges.
PairShape awkwardShape(Dice& dice, double size) {
    PairCorners at = randomCorners(dice, size);
    const Exact nudge = exactOf(dice.inCube(size * dice.scale(1e-6, 1e-1)));
    const double share = dice.between(-1, 2);
    switch (dice.whole(0, 5)) {
        case 0:
            at[0] = at[1] + (at[2] - at[1]) * share + (at[3] - at[1]) * dice.between(-1, 1) + nudge;
            break;
        case 1:
            at[3] = at[2] + (at[1] - at[0]) * share + nudge;
            break;
        case 2:
            at[3] = at[1] + (at[2] - at[1]) * share + nudge;
            break;
        case 3:
            at[3] = at[2];
            break;
        default:
            break;
    }
    return shapeOf(at);
}

template <PairKind Kind>
void expectNearestPoints() {
    Dice dice(1);
    for (int trial = 0; trial < 20000; ++trial) {
        const double size = dice.scale(0.5, 400);
        const PairShape shape = awkwardShape(dice, size);
        const double truth = trueDistance(Kind, cornersAt(shape, {}, 0));
        const Nearest nearest = nearestOf<Kind>(shape);
        const double tolerance = 1e-3 * size;
        ASSERT_NEAR(nearest.distance, truth, tolerance) << "trial " << trial;
        const Exact between = widened(separation(nearest.weights, shape));
        ASSERT_LT(lengthOf(between - widened(nearest.normal) * double{nearest.distance}), tolerance)
            << "trial " << trial;
        ASSERT_LE(slabWidth<Kind>(nearest.normal, shape), truth + 1e-6 * size) << "trial " << trial;
    }
}

TEST(Proximity, FindsTheNearestPointOfATriangle) {
    expectNearestPoints<PairKind::VertexTriangle>();
}

TEST(Proximity, FindsTheNearestPointsOfTwoEdges) {
    expectNearestPoints<PairKind::EdgeEdge>();
}

template <PairKind Kind>
void expectNoCollisionIsCalledClear() {
    Dice dice(2);
    for (int trial = 0; trial < 50000; ++trial) {
        const double size = dice.scale(0.5, 400);
        PairCorners at = randomCorners(dice, size);
        // Half of them meet on a rim.
        const double u = dice.between(0, 1);
        const double v = trial % 2 == 0 ? 0 : dice.between(0, 1);
        const Exact onSecond = at[2] + (at[3] - at[2]) * u;
        if (Kind == PairKind::VertexTriangle) {
            at[0] = onSecond + (at[1] - onSecond) * v;
        } else {
            const Exact edge = at[1] - at[0];
            at[0] = onSecond - edge * v;
            at[1] = at[0] + edge;
        }
        const PairShape move = shapeOf(randomCorners(dice, size * dice.scale(1e-3, 2)));
        const PairShape start = shapeOf(cornersAt(shapeOf(at), move, -dice.between(0, 1)));
        Nearest nearest{};
        ASSERT_FALSE(staysClear<Kind>(start, move, kLeastClearance, 16, nearest)) << "trial " << trial;
    }
}

TEST(Proximity, NeverCallsACollidingPathClear) {
    expectNoCollisionIsCalledClear<PairKind::VertexTriangle>();
    expectNoCollisionIsCalledClear<PairKind::EdgeEdge>();
}

template <PairKind Kind>
void expectClearanceIsKept() {
    constexpr float kClearance = 0.4F;
    Dice dice(3);
    int roomy = 0;
    int proved = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        const PairShape start = awkwardShape(dice, 5);
        const PairShape move = shapeOf(randomCorners(dice, 3));
        double least = kUnlimited;
        for (int sample = 0; sample <= 100; ++sample)
            least = std::min(least, trueDistance(Kind, cornersAt(start, move, sample / 100.0)));
        Nearest nearest{};
        const bool clear = staysClear<Kind>(start, move, kClearance, 16, nearest);
        ASSERT_TRUE(!clear || least > 0.999 * kClearance) << "trial " << trial;
        roomy += least > 2 * kClearance ? 1 : 0;
        proved += least > 2 * kClearance && clear ? 1 : 0;
    }
    EXPECT_GT(roomy, 300);
    EXPECT_GT(proved, 0.98 * roomy);
}

TEST(Proximity, ProvesRoomyPathsClearAndNoneThatComeTooNear) {
    expectClearanceIsKept<PairKind::VertexTriangle>();
    expectClearanceIsKept<PairKind::EdgeEdge>();
}

}  // namespace
}  // namespace weft::cloth
