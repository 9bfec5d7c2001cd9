#include "core/sieve/estimates.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/sieve/cpu_backend.hpp"

namespace weft::sieve {
namespace {

TEST(SieveEstimates, RootsAreExactBesideSquares) {
    for (const std::uint64_t root : {1ULL, 2ULL, 94'906'266ULL, 3'037'000'499ULL, 4'294'967'295ULL}) {
        EXPECT_EQ(wholeRoot(root * root - 1), root - 1);
        EXPECT_EQ(wholeRoot(root * root), root);
        EXPECT_EQ(wholeRoot(root * root + 2 * root), root);
    }
}

TEST(SieveEstimates, TheBoundHoldsAtEveryPrimeAndIsTight) {
    std::uint64_t count = 0;
    std::uint64_t breaches = 0;
    CpuBackend().list({{0, 10'000'000}}, [&](std::span<const std::uint64_t> primes, Interval /*covered*/) {
        for (const std::uint64_t prime : primes) breaches += primeCountBound(prime) < ++count ? 1 : 0;
        return true;
    });
    EXPECT_EQ(count, 664'579);
    EXPECT_EQ(breaches, 0);
    EXPECT_NEAR(primeCountBound(UINT32_MAX) / 203'280'221.0, 1.005, 0.005);  // OEIS A007053
}

// OEIS A057754 and A057834.
TEST(SieveEstimates, MatchPublishedValues) {
    EXPECT_NEAR(growthOfLi({0, 1'000'000}), 78'628, 0.5);
    EXPECT_NEAR(growthOfLi({0, 1'000'000'000'000}), 37'607'950'281, 0.5);
    EXPECT_NEAR(growthOfLi({1'000'001, 1'000'000'000}), 50'849'235 - 78'628, 1);
    EXPECT_NEAR(growthOfXOverLog({0, 1'000'000'000}), 48'254'942, 0.5);
    EXPECT_EQ(growthOfLi({0, 1}), 0);
}

TEST(SieveEstimates, KeepTheirDigitsInANarrowRangeFarOut) {
    const Interval range{UINT64_MAX - 999, UINT64_MAX};
    const double log = 64 * std::log(2);
    EXPECT_NEAR(growthOfLi(range), 1000 / log, 1e-9);
    EXPECT_NEAR(growthOfXOverLog(range), 1000 * (log - 1) / (log * log), 1e-9);
}

}  // namespace
}  // namespace weft::sieve
