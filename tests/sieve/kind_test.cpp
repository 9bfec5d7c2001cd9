#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "core/data/npy.hpp"
#include "core/sieve/sieve_kind.hpp"
#include "tests/experiment/kind_test.hpp"

namespace weft::sieve {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using SieveKind = KindTest<sieveKind>;

TEST_F(SieveKind, TheFirstExampleSumsThePrimesBelowTwoMillion) {
    const Json parameters = sieveKind().description.examples.at(0).parameters;
    const Json result = run(parameters);
    EXPECT_EQ(result["sum"], "142913828922");
    EXPECT_EQ(result["count"], "148933");
    EXPECT_EQ(result["twins"], "14871");
    EXPECT_EQ(result["max_gap"], 132);
    EXPECT_EQ(result["max_gap_after"], "1357201");
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_EQ(fractions.back(), 1);
    looks = false;
    EXPECT_EQ(run(parameters), result);
}

TEST_F(SieveKind, EveryExampleRunsQuietlyAndPlotsOnlyColumnsThatItHas) {
    for (const Example& example : sieveKind().description.examples) {
        SCOPED_TRACE(example.name);
        tables.clear();
        run(example.parameters);
        EXPECT_EQ(tables.size(), 6);
        for (const auto& [name, table] : tables) {
            std::vector<std::string> names;
            for (const Column& each : table.columns) {
                EXPECT_EQ(each.size(), table.rowCount());
                names.push_back(each.quantity.name);
            }
            for (const Plot& plot : table.plots) {
                for (const Trace& trace : plot.traces)
                    EXPECT_THAT(names, testing::IsSupersetOf({trace.x, trace.y}));
            }
        }
    }
    EXPECT_THAT(messages, ElementsAre());
}

TEST_F(SieveKind, TablesOfTheFirstThirtyNumbers) {
    const Json result = run({{"to", 30}, {"modulus", 3}});
    EXPECT_EQ(result["residues"], Json::array({"1", "3", "6"}));
    EXPECT_EQ(column("prime_count", "x").at(12), 12);
    EXPECT_EQ(column("prime_count", "π(x)").at(12), 5);
    EXPECT_NEAR(column<NumberCells>("prime_count", "li(x) − π(x)").at(10), 6.1656 - 4, 1e-4);
    EXPECT_THAT(column("gaps", "gap"), ElementsAre(1, 2, 4, 6));
    EXPECT_THAT(column("gaps", "count"), ElementsAre(1, 4, 3, 1));
    EXPECT_THAT(column("record_gaps", "after"), ElementsAre(2, 3, 7, 23));
    EXPECT_EQ(column<NumberCells>("race", "2 mod 3").back(), 1.5);
}

// Leech found this place in 1957.
TEST_F(SieveKind, TheRaceModuloFourFirstTurnsAt26861) {
    run({{"to", 26'861}});
    const auto& lead = column<NumberCells>("race", "1 mod 4");
    EXPECT_EQ(lead.back(), 0.5);
    EXPECT_LE(*std::max_element(lead.begin(), lead.end() - 1), 0);
}

TEST_F(SieveKind, EulersPrimesLieOnTheDiagonalOfASpiralFrom41) {
    run({{"from", 41}, {"to", 41 + 39 * 39}});
    const auto& x = column<NumberCells>("ulam_spiral", "x");
    const auto& y = column<NumberCells>("ulam_spiral", "y");
    ASSERT_EQ(x.size(), 39 * 39);
    std::uint64_t n = 0;
    for (std::size_t cell = 0; cell < x.size(); ++cell) {
        if (x[cell] != y[cell]) continue;
        EXPECT_EQ(column("ulam_spiral", "number")[cell], n * n + n + 41);
        EXPECT_EQ(column("ulam_spiral", "prime")[cell], 1);
        ++n;
    }
    EXPECT_EQ(n, 39);
    EXPECT_EQ(column("ulam_spiral", "prime")[1], 0);
}

TEST_F(SieveKind, OnlyCountSkipsTheRest) {
    EXPECT_EQ(run({{"to", 100}, {"only_count", true}}),
              (Json{{"from", "0"}, {"to", "100"}, {"count", "25"}}));
    EXPECT_THAT(tables, ElementsAre(testing::Key("prime_count")));
}

TEST_F(SieveKind, NthEndsTheRange) {
    const Json result = run({{"from", 10}, {"nth", 4}});
    EXPECT_EQ(result["nth_prime"], "19");
    EXPECT_EQ(result["sum"], "60");
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    looks = false;
    EXPECT_EQ(run({{"nth", 1'000'000}, {"only_count", true}})["nth_prime"], "15485863");
}

TEST_F(SieveKind, SavesThePrimesAsTextAndForNumpy) {
    run({{"from", 10}, {"to", 30}, {"save", "text"}});
    EXPECT_EQ(folder.read("primes.txt"), "11\n13\n17\n19\n23\n29\n");

    const Json result = run({{"to", 10'000'000}, {"save", "npy"}});
    const std::string bytes = folder.read("primes.npy");
    const NpyHeader header = readNpyHeader(bytes);
    EXPECT_EQ(header.type, "<u8");
    ASSERT_THAT(header.shape, ElementsAre(664'579));
    ASSERT_EQ(bytes.size(), header.length + 8 * header.shape[0]);
    CountCells primes(header.shape[0]);
    std::memcpy(primes.data(), &bytes[header.length], 8 * primes.size());
    EXPECT_EQ(std::reduce(primes.begin(), primes.end()), 3'203'324'994'356);  // OEIS A046731
    EXPECT_EQ(result["sum"], "3203324994356");
    EXPECT_EQ(folder.entries(), 2);
}

TEST_F(SieveKind, AStoppedRunSaysWhatItCoveredAndItsFileMatches) {
    stopAfter = 2;
    const Json stopped = run({{"to", 100'000'000}, {"save", "text"}});
    const std::string end = stopped["to"];
    EXPECT_LT(std::stoull(end), 100'000'000);
    EXPECT_THAT(messages, ElementsAre(HasSubstr("exact for 0 to " + end)));
    EXPECT_EQ(stopped["count"], std::to_string(std::ranges::count(folder.read("primes.txt"), '\n')));
    stopAfter = SIZE_MAX;
    EXPECT_EQ(run({{"to", end}}), stopped);
}

TEST_F(SieveKind, AStoppedSearchGivesItsCountAndNoPrime) {
    stopAfter = 1;
    const Json stopped = run({{"nth", 1'000'000'000}});
    stopAfter = SIZE_MAX;
    EXPECT_EQ(run({{"to", stopped["to"]}, {"only_count", true}}), stopped);
}

TEST_F(SieveKind, ARangeThatWouldTakeAgesSaysSoFirst) {
    stopAfter = 0;
    run({{"to", "2^64-1"}});
    EXPECT_THAT(messages, ElementsAre(HasSubstr(" years"), HasSubstr("Stopped")));
}

TEST_F(SieveKind, RefusesWhatCannotBeDone) {
    EXPECT_THAT(refusal({{"from", 10}, {"to", 5}}), HasSubstr("from is 10"));
    EXPECT_THAT(refusal({{"to", "2^64"}}), HasSubstr("to is"));
    EXPECT_THAT(refusal({{"nth", "1e18"}}), HasSubstr("nth is"));
    EXPECT_THAT(refusal({{"to", "1e18"}, {"save", "npy"}}), HasSubstr("GB free"));
    EXPECT_EQ(folder.entries(), 0);
}

TEST_F(SieveKind, WithoutAFolderItCountsAndSaysThatNothingIsSaved) {
    looks = false;
    EXPECT_EQ(run({{"to", 10}, {"save", "text"}})["count"], "4");
    EXPECT_THAT(messages, ElementsAre(HasSubstr("not saved")));
}

}  // namespace
}  // namespace weft::sieve
