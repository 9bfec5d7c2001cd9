#include <numeric>
#include <random>

#include "core/sieve/cpu_backend.hpp"
#include "core/sieve/totals.hpp"
#include "gpu/sieve/cuda_backend.hpp"
#include "gpu/sieve/kernels.hpp"
#include "tests/gpu/gpu_test.hpp"
#include "tests/sieve/backend_test.hpp"

namespace weft::sieve {
namespace {

/// Like a GTX 750, with less cache yet, so that modest ranges take many windows.
constexpr Card kSmallCard{4, 48 * 1024, 256 * 1024};

std::unique_ptr<Backend> makeCuda(std::string& whyNot) {
    const std::optional<gpu::Target> target = gpu::firstGpu(whyNot);
    return target ? std::make_unique<CudaBackend>(*target) : nullptr;
}

std::unique_ptr<Backend> makeSmallCuda(std::string& whyNot) {
    const std::optional<gpu::Target> target = gpu::firstGpu(whyNot);
    return target ? std::make_unique<CudaBackend>(*target, kSmallCard) : nullptr;
}

TEST(SieveWheel, RemaindersAreExact) {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 1'000'000; ++trial) {
        const std::uint32_t divisor = std::max<std::uint64_t>(random() >> (32 + trial % 32), 1);
        std::uint64_t number = trial % 101 == 0 ? UINT64_MAX : random() >> (trial % 61);
        if (trial % 3 == 0) number = number / divisor * divisor - trial % 2;
        ASSERT_EQ(remainderOf(number, divisor), number % divisor) << number << " % " << divisor;
    }
}

TEST(SieveWheel, NumbersPrimeToThirtyHaveConsecutiveBits) {
    for (const std::uint32_t start : {0U, (kOffsetLimit - kTurn) / kTurn * kTurn}) {
        std::uint32_t index = 0;
        for (std::uint32_t residue = 0; residue < kTurn; ++residue) {
            if (std::gcd(residue, 30) != 1) continue;
            EXPECT_EQ(residueOf(index), residue);
            EXPECT_EQ(bitOf(start + residue), start / kTurn * kLanes + index++);
        }
    }
}

TEST(SieveWheel, StepsThroughTheMultiplesThatHaveBits) {
    for (const std::uint32_t prime : {7U, 67U, 65'537U, 16'777'259U, 4'294'967'291U}) {
        // Quarters of the prime bring the start close to each multiple, and to each eighth of their period.
        for (std::uint64_t start = 4000; start < 5000; ++start) {
            const std::uint64_t turn = start / 2 * prime / 4 / kTurn + start % 2;
            Multiples<std::int64_t> multiples(turn, prime);
            for (std::uint64_t factor = turn * kTurn / prime + 1; factor < start / 8 + 100; ++factor) {
                if (std::gcd(factor, 30) != 1) continue;
                ASSERT_EQ(turn * kTurn + multiples.offset(), factor * prime);
                multiples.advance();
            }
        }
    }
}

TEST(SieveLayout, FitsTheCardWhateverIsAsked) {
    for (const Card& card : {kSmallCard, Card{40, 64 * 1024, 4 << 20}, Card{132, 227 * 1024, 50 << 20}}) {
        for (const Interval range : {Interval{7, 7}, {7, 1'000'000'000}, {7, UINT64_MAX}}) {
            for (const std::uint64_t longest : {std::uint64_t{1}, std::uint64_t{7562}, UINT64_MAX}) {
                const Layout layout = layOut(card, {range, Depth::Detail, kLargestModulus, longest});
                EXPECT_LE(layout.rows * kRowBytes + scratchBytes(Depth::Detail, kLargestModulus),
                          card.sharedBytes);
                EXPECT_GE(layout.rows * kRowLength, layout.segmentLength + kTurn - 1);
                EXPECT_LE(layout.segmentLength, longest);
                EXPECT_GT(layout.batchLength(), 0);
            }
        }
    }
}

// OEIS A006880, A046731, A007508 and A002386.
TEST(SieveOnCuda, PublishedFiguresToATrillion) {
    std::string whyNot;
    const std::unique_ptr<Backend> backend = makeCuda(whyNot);
    if (!backend) GTEST_SKIP() << whyNot;
    const Totals totals = totalsOf(*backend, {{0, 1'000'000'000'000}, Depth::Summary});
    EXPECT_EQ(totals.all().count, 37'607'912'018);
    EXPECT_EQ(totals.all().sum.decimal(), "18435588552550705911377");
    EXPECT_EQ(totals.all().twins, 1'870'585'220);
    EXPECT_EQ(totals.largestGap(), (Gap{738'832'927'927, 540}));
}

TEST(SieveOnCuda, SeveralFullBatchesAtTheTopAgreeWithPrimesieve) {
    std::string whyNot;
    const std::unique_ptr<Backend> backend = makeCuda(whyNot);
    if (!backend) GTEST_SKIP() << whyNot;
    const Request request{{UINT64_MAX - 5'000'000'000, UINT64_MAX}, Depth::Summary};
    const Stretch found = totalsOf(*backend, request).all();
    const Stretch expected = totalsOf(CpuBackend(), request).all();
    EXPECT_EQ(found.sum.decimal(), expected.sum.decimal());
    EXPECT_EQ(found.twins, expected.twins);
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Cuda, Sieving, testing::Values(makeCuda));
INSTANTIATE_TEST_SUITE_P(SmallCuda, Sieving, testing::Values(makeSmallCuda));

}  // namespace weft::sieve
