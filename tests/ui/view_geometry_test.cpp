#include <gtest/gtest.h>

#include <QLineF>
#include <cmath>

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
        surface.anchor = frame.positions[1];
        surface.setScene(scene);
        surface.setPositions(frame.positions);
        camera.lookFrom(-90, 90);
        camera.fit(surface.bounds);
    }

    [[nodiscard]] std::optional<std::uint32_t> pick(QPointF pixel) const {
        return pickVertex(surface, frame, frame.pinned, camera, pixel);
    }

    Frame frame;
    Surface surface;
    Camera camera;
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
