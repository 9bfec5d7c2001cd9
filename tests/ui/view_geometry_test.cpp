#include <gtest/gtest.h>

#include <QLineF>
#include <cmath>
#include <numbers>

#include "ui/viewport/colouring.hpp"
#include "ui/viewport/picking.hpp"

namespace weft::ui {
namespace {

/// A roof of two slopes at 45 degrees, far from the origin. Its ridge is a seam (vertices 1, 2 and 4, 5),
/// and its triangles are wound at random.
struct Roof : testing::Test {
    Roof() {
        Scene scene{.vertexCount = 8,
                    .triangles = {{0, 1, 2}, {0, 3, 2}, {4, 6, 5}, {5, 7, 6}},
                    .weldedTo = {0, 1, 2, 3, 1, 2, 6, 7}};
        frame.positions = {{-1, 0, 0}, {0, 0, 1}, {0, 1, 1}, {-1, 1, 0},
                           {0, 0, 1},  {0, 1, 1}, {1, 0, 0}, {1, 1, 0}};
        for (Point& point : frame.positions) point[0] += 1e7 + 0.3;
        picture.frame = shown;
        surface.anchor = frame.positions[1];
        surface.setScene(scene);
        surface.setPositions(frame.positions);
        camera.lookFrom(-90, 90);
        camera.fit(surface.bounds);
    }

    [[nodiscard]] std::optional<std::uint32_t> pick(QPointF pixel) const {
        return pickVertex(picture, pixel);
    }

    Picture picture;
    std::shared_ptr<Frame> shown = std::make_shared<Frame>();
    Frame& frame = *shown;
    Surface& surface = picture.surface;
    Camera& camera = picture.camera;
};

TEST_F(Roof, NormalsAgreeAcrossTheSeamDespiteTheWinding) {
    const float slope = std::sqrt(0.5F);
    EXPECT_LT((surface.normals[3] - QVector3D(-slope, 0, slope)).length(), 1e-6);
    EXPECT_LT((surface.normals[7] - QVector3D(slope, 0, slope)).length(), 1e-6);
    EXPECT_LT((surface.normals[1] - QVector3D(0, 0, 1)).length(), 1e-6);
    EXPECT_LT((surface.normals[4] - QVector3D(0, 0, 1)).length(), 1e-6);
}

TEST_F(Roof, PicksTheNearestCornerOrAVertexJustBeside) {
    EXPECT_EQ(pick(camera.project({0.8F, 0.9F, -0.8F})), 7U);
    EXPECT_EQ(pick(camera.project(surface.positions[0]) + QPointF(-3, 3)), 0U);
    EXPECT_EQ(pick(camera.project(surface.positions[0]) + QPointF(-20, 20)), std::nullopt);
}

TEST_F(Roof, DoesNotPickThroughASphere) {
    frame.shapes.push_back(
        {Shape::Kind::Sphere, toWorld({0.7F, 0.8F, 0}, surface.anchor), {1, 0, 0, 0}, {0.4, 0.4, 0.4}});
    EXPECT_EQ(pick(camera.project({0.8F, 0.9F, -0.8F})), std::nullopt);
}

TEST_F(Roof, PicksThroughABodyOnlyIfItIsSeenThrough) {
    const Body lid{{{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}, {{0, 1, 2}}};
    picture.bodies.emplace_back(lid).setPose({toWorld({0, 0, 0.2F}, surface.anchor)}, surface.anchor);
    EXPECT_EQ(pick(camera.project({0.8F, 0.9F, -0.8F})), std::nullopt);
    picture.seeThrough = true;
    EXPECT_EQ(pick(camera.project({0.8F, 0.9F, -0.8F})), 7U);
}

TEST_F(Roof, PickingSeesWhatOpenGlDraws) {
    camera.orbit({70, -90});
    camera.pan({15, 20});
    for (const QVector3D& point : surface.positions) {
        const QVector3D clip = camera.worldToClip().map(point);
        const QPointF drawn(320 * (1 + clip.x()), 240 * (1 - clip.y()));
        EXPECT_LT(QLineF(drawn, camera.project(point)).length(), 0.01);
        EXPECT_LT((camera.unproject(drawn, point) - point).length(), 1e-4);
    }
}

/// Of radius 1 and height 2 about the z axis, closed below. Every other triangle is wound the wrong way.
Body cup(std::uint32_t sides) {
    Body body;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        for (const double z : {0, 2}) body.positions.push_back({std::cos(angle), std::sin(angle), z});
        const std::uint32_t here = 2 * side;
        const std::uint32_t next = 2 * ((side + 1) % sides);
        body.triangles.insert(body.triangles.end(),
                              {{here, next, next + 1}, {here, here + 1, next + 1}, {2 * sides, here, next}});
    }
    body.positions.push_back({0, 0, 0});
    return body;
}

TEST(BodySurface, IsSmoothAroundACupAndSharpAtItsFoot) {
    const Body body = cup(24);
    BodySurface posed(body);
    posed.setPose({}, {});
    const Surface& surface = posed.surface();
    ASSERT_EQ(surface.positions.size(), 3 * 24 + 1U);
    for (std::size_t vertex = 0; vertex < surface.positions.size(); ++vertex) {
        const QVector3D outwards = surface.positions[vertex] * QVector3D(1, 1, 0);
        const QVector3D normal = surface.normals[vertex];
        EXPECT_GT(std::max(dot(normal, outwards), -normal.z()), 0.998F);
    }
}

TEST(BodySurface, GivesABoxFlatFacesAndFollowsItsPose) {
    const Body body = cup(4);
    BodySurface posed(body);
    posed.setPose({{1e7, 0, 5}, {0, 1, 0, 0}}, {1e7, 0, 0});
    const Surface& surface = posed.surface();
    for (const auto& [a, b, c] : surface.triangles) {
        const QVector3D face =
            QVector3D::normal(surface.positions[a], surface.positions[b], surface.positions[c]);
        for (const std::uint32_t vertex : {a, b, c}) EXPECT_GT(dot(surface.normals[vertex], face), 0.9999F);
    }
    EXPECT_EQ(surface.bounds.low, QVector3D(-1, -1, 3));
    EXPECT_EQ(surface.bounds.high, QVector3D(1, 1, 5));
}

TEST(ColourRange, SpansThreeDecadesOfWhatIsNotZeroAndIgnoresSpikes) {
    std::vector<float> values(1000);
    std::fill_n(values.begin(), 100, 40.0F);
    values[3] = values[4] = 1e6;
    ColourRange range{.logarithmic = true};
    range.follow(values);
    EXPECT_FLOAT_EQ(range.lowest, 0.1F);
    EXPECT_FLOAT_EQ(range.highest, 100);
    range.follow(std::vector{0.0F});
    range.follow(std::vector{6.0F});
    EXPECT_FLOAT_EQ(range.highest, 100);
    range.follow(std::vector{2000.0F});
    EXPECT_FLOAT_EQ(range.lowest, 10);
}

TEST(ColourRange, IgnoresOutliersAndNarrowsOnlyWhenFarTooWide) {
    std::vector<float> values(1000, 1.7F);
    values[3] = 900;
    values[4] = NAN;
    ColourRange range;
    range.follow(values);
    EXPECT_FLOAT_EQ(range.lowest, 0);
    EXPECT_FLOAT_EQ(range.highest, 2);
    range.follow(std::vector{0.9F});
    EXPECT_FLOAT_EQ(range.highest, 2);
    range.follow(std::vector{-0.3F, 0.04F});
    EXPECT_FLOAT_EQ(range.lowest, -0.5F);
    EXPECT_FLOAT_EQ(range.highest, 0.05F);
}

}  // namespace
}  // namespace weft::ui
