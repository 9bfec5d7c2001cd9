#include "tests/sieve/backend_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <primesieve.hpp>
#include <random>

#include "core/io/errors.hpp"
#include "core/sieve/nth_prime.hpp"
#include "core/sieve/totals.hpp"

namespace weft::sieve {
namespace {

using Numbers = std::vector<std::uint64_t>;

Numbers libraryPrimes(Interval range) {
    Numbers primes;
    primesieve::generate_primes(range.first, range.last, &primes);
    return primes;
}

/// Everything about a list of primes, worked out in the plainest way.
struct Truth {
    Truth(const Numbers& primes, std::uint32_t modulus) : residues(modulus) {
        __uint128_t total = 0;
        for (std::size_t i = 0; i < primes.size(); ++i) {
            total += primes[i];
            ++residues[primes[i] % modulus];
            if (i == 0) continue;
            const std::uint64_t gap = primes[i] - primes[i - 1];
            twins += gap == 2 ? 1 : 0;
            gapCounts.resize(std::max(gapCounts.size(), gap / 2 + 1));
            ++gapCounts[gap / 2];
            if (records.empty() || gap > records.back().size) records.push_back({primes[i - 1], gap});
        }
        sum = fmt::to_string(total);
    }

    std::string sum;
    std::uint64_t twins = 0;
    std::vector<Gap> records;
    Numbers gapCounts;
    Numbers residues;
};

void expectTotals(const Totals& totals, const Numbers& primes, const Truth& truth) {
    EXPECT_EQ(totals.all().count, primes.size());
    for (const Checkpoint& point : totals.checkpoints()) {
        ASSERT_EQ(point.count, std::ranges::upper_bound(primes, point.at) - primes.begin()) << point.at;
    }
    if (totals.depth() == Depth::Count) return;
    EXPECT_EQ(totals.all().sum.decimal(), truth.sum);
    EXPECT_EQ(totals.all().twins, truth.twins);
    EXPECT_EQ(totals.all().firstPrime, primes.empty() ? 0 : primes.front());
    EXPECT_EQ(totals.all().lastPrime, primes.empty() ? 0 : primes.back());
    EXPECT_EQ(totals.largestGap(), truth.records.empty() ? Gap{} : truth.records.back());
    if (totals.depth() == Depth::Summary) return;
    EXPECT_EQ(totals.records(), truth.records);
    EXPECT_EQ(totals.gapCounts(), truth.gapCounts);
    EXPECT_EQ(totals.residues(), truth.residues);
}

/// At each of `depths`, and then with the primes listed.
void expectAgreement(const Backend& backend, Request request,
                     const std::vector<Depth>& depths = {Depth::Count, Depth::Summary, Depth::Detail}) {
    SCOPED_TRACE(fmt::format("{} to {} in stretches of {}, modulo {}", request.range.first,
                             request.range.last, request.longestStretch, request.modulus));
    const Numbers primes = libraryPrimes(request.range);
    const Truth truth(primes, request.modulus);
    for (const Depth depth : depths) {
        request.depth = depth;
        const Totals totals = totalsOf(backend, request);
        EXPECT_EQ(totals.covered(), request.range);
        expectTotals(totals, primes, truth);
    }
    Numbers listed;
    const auto copy = [&](auto more) { listed.insert(listed.end(), more.begin(), more.end()); };
    expectTotals(totalsOf(backend, request, nullptr, copy), primes, truth);
    EXPECT_TRUE(listed == primes);
}

Request over(Interval range, std::uint64_t longestStretch = UINT64_MAX, std::uint32_t modulus = 12) {
    return {range, Depth::Count, modulus, longestStretch};
}

TEST_P(Sieving, EveryRangeOfTheFirstNumbers) {
    for (std::uint64_t first = 0; first <= 13; ++first) {
        for (std::uint64_t last = first; last <= 13; ++last) expectAgreement(backend(), over({first, last}));
    }
}

TEST_P(Sieving, EverySegmentSize) {
    for (std::uint64_t size = 1; size <= 250 && !HasFailure(); ++size) {
        expectAgreement(backend(), over({size % 9, 8000}, size), {Depth::Detail});
    }
    // The GPU keeps 3,840 numbers in a row of bits, and rows in pairs.
    for (const std::uint64_t size : {3720, 3839, 3840, 3841, 7560, 7561, 7562, 7679, 7680, 7681, 245'761}) {
        expectAgreement(backend(), over({999'999'999, 1'001'000'000}, size));
    }
}

TEST_P(Sieving, RangesWithoutPrimes) {
    for (const Interval range :
         {Interval{24, 28}, {1328, 1360}, {1'693'182'318'746'372, 1'693'182'318'747'502}}) {
        EXPECT_TRUE(libraryPrimes(range).empty());
        expectAgreement(backend(), over(range, 100));
    }
}

TEST_P(Sieving, RangesThatStartOrEndAtThePrimeSquares) {
    for (const std::uint64_t prime :
         {7, 11, 59, 61, 67, 71, 251, 257, 65'521, 65'537, 1'000'003, 16'777'259}) {
        const std::uint64_t square = prime * prime;
        for (const Interval range :
             {Interval{square, square}, {square - 40, square}, {square, square + 300}, {prime, prime}}) {
            expectAgreement(backend(), over(range), {Depth::Summary});
        }
    }
}

TEST_P(Sieving, AcrossPowersOfTwo) {
    for (const unsigned power : {16, 24, 31, 32, 33, 48, 53}) {
        const std::uint64_t middle = std::uint64_t{1} << power;
        expectAgreement(backend(), over({middle - 60'000, middle + 60'000}));
        expectAgreement(backend(), over({middle - 500, middle - 1}, 77), {Depth::Detail});
    }
}

TEST_P(Sieving, TheTopOfSixtyFourBits) {
    expectAgreement(backend(), over({UINT64_MAX - 300'000, UINT64_MAX}), {Depth::Detail});
    EXPECT_EQ(totalsOf(backend(), {{kLastPrime + 1, UINT64_MAX}}).all().count, 0);
    const std::uint64_t lastSquare = 4'294'967'291ULL * 4'294'967'291ULL;
    EXPECT_EQ(totalsOf(backend(), {{lastSquare, lastSquare}}).all().count, 0);
}

TEST_P(Sieving, SeededRangesAgreeWithPrimesieve) {
    std::mt19937_64 random(20'261'225);
    const auto upToBits = [&](unsigned most) {
        const std::uint64_t bits = 1 + random() % most;
        return random() >> (64 - bits);
    };
    for (int trial = 0; trial < 120 && !HasFailure(); ++trial) {
        const std::uint64_t first = upToBits(50);
        const std::uint64_t span = upToBits(26);
        const std::uint64_t longest = std::max(upToBits(28), span / 3000) + 1;
        const auto modulus = static_cast<std::uint32_t>(upToBits(12) + 1);
        expectAgreement(backend(), over({first, first + span}, longest, modulus));
    }
}

TEST_P(Sieving, AWideRangeFarOutAgreesWithPrimesieve) {
    const std::uint64_t first = 40'000'000'000'000'123;
    expectAgreement(backend(), over({first, first + 300'000'000}, UINT64_MAX, kLargestModulus),
                    {Depth::Detail});
}

// OEIS A006880, A046731, A007508, and A002386 with A005250.
TEST_P(Sieving, PublishedFiguresToABillion) {
    const Interval range{0, 1'000'000'000};
    EXPECT_EQ(totalsOf(backend(), {range}).all().count, 50'847'534);
    const Totals totals = totalsOf(backend(), {range, Depth::Detail});
    EXPECT_EQ(totals.all().sum.decimal(), "24739512092254535");
    EXPECT_EQ(totals.all().twins, 3'424'506);
    Numbers sizes;
    for (const Gap& gap : totals.records()) sizes.push_back(gap.size);
    EXPECT_EQ(sizes, (Numbers{1,  2,   4,   6,   8,   14,  18,  20,  22,  34,  36,  44,  52,  72,  86,
                              96, 112, 114, 118, 132, 148, 154, 180, 210, 220, 222, 234, 248, 250, 282}));
    EXPECT_EQ(totals.largestGap().after, 436'273'009);
}

TEST_P(Sieving, AStoppedRunIsExactForWhatItCovered) {
    const Totals totals = totalsOf(backend(), {{100, 1'000'000'000'000}, Depth::Detail, 10, 500},
                                   [](const Totals& soFar) { return soFar.covered().last < 5'000'000; });
    ASSERT_LT(totals.covered().last, 100'000'000);
    const Numbers primes = libraryPrimes(totals.covered());
    expectTotals(totals, primes, Truth(primes, 10));
}

TEST_P(Sieving, TheNthPrime) {
    const auto nth = [&](std::uint64_t from, std::uint64_t n) {
        return nthPrime(backend(), from, n, [](const Stretch&) { return true; });
    };
    const Numbers first = libraryPrimes({0, 30});
    for (std::size_t n = 1; n <= first.size(); ++n) EXPECT_EQ(nth(0, n), first[n - 1]);
    EXPECT_EQ(nth(0, 10'000'000), 179'424'673);  // OEIS A006988
    EXPECT_EQ(nth(97, 1), 97);
    EXPECT_EQ(nth(1'693'182'318'746'372, 1), 1'693'182'318'747'503);
    EXPECT_THROW(nth(kLastPrime + 1, 1), BadInput);
}

}  // namespace
}  // namespace weft::sieve
