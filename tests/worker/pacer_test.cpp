#include "core/worker/pacer.hpp"

#include <gtest/gtest.h>

namespace weft::worker {
namespace {

using namespace std::chrono_literals;

constexpr Pacer::Clock::time_point kStart{1h};

TEST(Pacer, SpacesTurnsEvenlyWhateverTheWorkTakes) {
    Pacer pacer;
    pacer.setFrameRate(10);
    EXPECT_EQ(pacer.nextTurn(kStart), kStart);
    pacer.took(kStart);
    EXPECT_EQ(pacer.nextTurn(kStart + 1ms), kStart + 100ms);
    EXPECT_EQ(pacer.nextTurn(kStart + 99ms), kStart + 100ms);
}

TEST(Pacer, WritesOffLostTime) {
    Pacer pacer;
    pacer.setFrameRate(10);
    pacer.took(kStart);
    const auto late = pacer.nextTurn(kStart + 5s);
    EXPECT_EQ(late, kStart + 5s);
    pacer.took(late);
    EXPECT_EQ(pacer.nextTurn(late + 1ms), late + 100ms);
}

}  // namespace
}  // namespace weft::worker
