#include <algorithm>
#include <set>

#include "core/sort/cpu_backend.hpp"
#include "core/sort/key_text.hpp"
#include "core/sort/parallel.hpp"
#include "core/sort/views.hpp"
#include "tests/sort/backend_test.hpp"

namespace weft::sort {
namespace {

std::unique_ptr<Backend> makeCpu(std::string& /*whyNot*/) {
    return std::make_unique<CpuBackend>();
}

constexpr std::uint64_t kCount = 100'000;

std::vector<double> valuesOf(KeyType type, Distribution distribution) {
    const Recipe recipe{{type}, distribution, kCount};
    std::vector<double> values(kCount);
    for (std::size_t index = 0; index < kCount; ++index) values[index] = keyValue(recipe.key(index), type);
    return values;
}

double shareBelow(const std::vector<double>& values, double limit) {
    return static_cast<double>(
               std::count_if(values.begin(), values.end(), [&](double value) { return value < limit; })) /
           kCount;
}

TEST(SortAudit, RefusesDisorderAndChangedKeys) {
    const auto audit = [](std::vector<std::uint32_t> keys) { return auditOf(std::span(keys)); };
    const Audit before = audit({3, 1, 2, 0});
    EXPECT_NO_THROW(requireSorted(before, audit({0, 1, 2, 3})));
    EXPECT_THROW(requireSorted(before, audit({0, 2, 1, 3})), RunFailure);
    // The same sum, and the same exclusive or.
    EXPECT_THROW(requireSorted(before, audit({0, 0, 3, 3})), RunFailure);
}

TEST(SortRecipes, RandomKeysFollowTheirLaws) {
    constexpr double kChance = 0.006;  // four deviations
    EXPECT_NEAR(shareBelow(valuesOf(KeyType::F32, Distribution::Uniform), 0.3), 0.3, kChance);
    EXPECT_NEAR(shareBelow(valuesOf(KeyType::I64, Distribution::Uniform), -0x1p62), 0.25, kChance);
    EXPECT_NEAR(shareBelow(valuesOf(KeyType::F64, Distribution::Normal), 1), 0.8413, kChance);
    EXPECT_NEAR(shareBelow(valuesOf(KeyType::I32, Distribution::Normal), -0x1p28), 0.0228, kChance);
    const std::vector<double> zipf = valuesOf(KeyType::U32, Distribution::Zipf);
    for (const double decades : {1, 2, 3, 4})
        EXPECT_NEAR(shareBelow(zipf, std::pow(10, decades)), decades / 5, kChance);
}

TEST(SortRecipes, PatternsHaveTheirShapeInEveryType) {
    for (std::size_t index = 0; index < kKeyTypeNames.size(); ++index) {
        const auto values = [&](Distribution distribution) {
            return valuesOf(static_cast<KeyType>(index), distribution);
        };
        const auto distinct = [](const std::vector<double>& all) {
            return std::set(all.begin(), all.end()).size();
        };
        const std::vector<double> sorted = values(Distribution::Sorted);
        const std::vector<double> reversed = values(Distribution::Reversed);
        const std::vector<double> pipe = values(Distribution::OrganPipe);
        const std::vector<double> nearly = values(Distribution::NearlySorted);
        EXPECT_TRUE(std::is_sorted(sorted.begin(), sorted.end()));
        EXPECT_GT(distinct(sorted), kCount * 99 / 100);
        EXPECT_TRUE(std::is_sorted(reversed.rbegin(), reversed.rend()));
        EXPECT_TRUE(std::is_sorted(pipe.begin(), pipe.begin() + kCount / 2));
        EXPECT_TRUE(std::is_sorted(pipe.rbegin(), pipe.rbegin() + kCount / 2));
        double moved = 0;
        for (std::size_t place = 0; place < kCount; ++place) moved += nearly[place] != sorted[place] ? 1 : 0;
        EXPECT_NEAR(moved / kCount, 0.01, 0.002);
        EXPECT_EQ(distinct(values(Distribution::FewValues)), 16U);
        EXPECT_EQ(distinct(values(Distribution::AllEqual)), 1U);
    }
}

TEST(QuicksortView, GoesFromTheInputToOrderInFewLevels) {
    constexpr std::size_t kKeys = 1024;
    for (std::size_t index = 0; index < kDistributionNames.size(); ++index) {
        const Recipe recipe{{}, static_cast<Distribution>(index), kKeys};
        std::vector<std::uint64_t> keys(kKeys);
        for (std::size_t place = 0; place < kKeys; ++place) keys[place] = recipe.key(place);
        const CountCells ranks = std::get<CountCells>(quicksortTable(keys, 2, 1).columns.at(2).cells);
        ASSERT_EQ(ranks.size() % kKeys, 0U);
        EXPECT_LE(ranks.size() / kKeys, 25U) << kDistributionNames.at(index);
        for (std::size_t place = 1; place < kKeys; ++place)
            ASSERT_EQ(ranks[place - 1] < ranks[place], keys[place - 1] < keys[place]);
        CountCells first(ranks.begin(), ranks.begin() + kKeys);
        std::sort(first.begin(), first.end());
        EXPECT_EQ(CountCells(ranks.end() - kKeys, ranks.end()), first);
    }
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Cpu, SortBackend, testing::Values(makeCpu));

}  // namespace weft::sort
