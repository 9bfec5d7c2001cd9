#include "core/worker/frame_codec.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace weft::worker {
namespace {

Frame farAwayFrame() {
    return {
        .index = 12,
        .time = 0.2,
        .positions = {{1e6 + 0.123456789, -5, 0}, {1e6 + 1, -4.3, 0.7}},
        .fields = {{1.5F, -2}, {0, 3}},
        .pinned = {1},
        .shapes = {{Shape::Kind::Sphere, {1, 2, 3}, {0, 1, 0, 0}, {0.1, 0.1, 0.1}}},
        .bodies = {{{1e6, 2, 0.1}, {0.6, 0, 0.8, 0}}, {.positions = {{-1e6, 0, 0.5}, {0.25 - 1e6, 1, 2}}}}};
}

TEST(FrameCodec, KeepsItsPrecisionFarFromTheOrigin) {
    const Frame sent = farAwayFrame();
    const Frame received = decodeFrame(encodeFrame(sent));
    ASSERT_EQ(received.positions.size(), 2U);
    for (std::size_t i = 0; i < 6; ++i) {
        EXPECT_NEAR(received.positions[i / 3][i % 3], sent.positions[i / 3][i % 3], 3e-8);
    }
    EXPECT_EQ(std::tie(received.index, received.time, received.fields, received.pinned),
              std::tie(sent.index, sent.time, sent.fields, sent.pinned));
    const Shape& shape = received.shapes.at(0);
    const Shape& original = sent.shapes[0];
    EXPECT_EQ(std::tie(shape.kind, shape.position, shape.orientation, shape.size),
              std::tie(original.kind, original.position, original.orientation, original.size));
}

TEST(FrameCodec, CarriesRigidAndDeformingBodies) {
    EXPECT_EQ(decodeFrame(encodeFrame(farAwayFrame())).bodies, farAwayFrame().bodies);
}

TEST(FrameCodec, SpendsTwelveBytesAVertex) {
    EXPECT_EQ(encodeFrame({.positions = std::vector<Point>(1000)}).size() - encodeFrame({}).size(), 12'000U);
}

TEST(FrameCodec, ALostVertexSparesTheOthers) {
    const Frame received = decodeFrame(encodeFrame({.positions = {{NAN, HUGE_VAL, 0}, {1, 2, 3}}}));
    EXPECT_TRUE(std::isnan(received.positions.at(0)[0]));
    EXPECT_EQ(received.positions.at(1), (Point{1, 2, 3}));
}

TEST(FrameCodec, RefusesCutOrInconsistentBytes) {
    const std::string bytes = encodeFrame(farAwayFrame());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_THROW(decodeFrame(bytes.substr(0, size)), ProtocolError);
    }
    EXPECT_THROW(decodeFrame(bytes + "x"), ProtocolError);
    EXPECT_THROW(decodeFrame(encodeFrame({.positions = {Point{}}, .pinned = {1}})), ProtocolError);
    EXPECT_THROW(decodeFrame(encodeFrame({.positions = {Point{}}, .fields = {{1, 2}}})), ProtocolError);
}

}  // namespace
}  // namespace weft::worker
