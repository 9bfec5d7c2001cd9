#include "tests/experiment/kind_test.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "core/data/npy.hpp"
#include "core/sort/sort_kind.hpp"

namespace weft::sort {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

using SortKind = KindTest<sortKind>;

TEST_F(SortKind, EveryExampleRunsQuietlyAndPlotsColumnsThatItHas) {
    for (Example example : sortKind().description.examples) {
        example.parameters["count"] = 5000;
        tables.clear();
        EXPECT_EQ(run(example.parameters)["count"], 5000);
        EXPECT_THAT(messages, testing::IsEmpty());
        std::size_t traces = 0;
        for (const auto& [name, table] : tables) {
            std::vector<std::string> names{""};
            for (const Column& each : table.columns) {
                names.push_back(each.quantity.name);
                EXPECT_EQ(each.size(), table.rowCount());
            }
            for (const Plot& plot : table.plots) {
                for (const Trace& trace : plot.traces) {
                    for (const std::string& used : {trace.x, trace.y, trace.value})
                        EXPECT_THAT(names, testing::Contains(used));
                    ++traces;
                }
            }
        }
        EXPECT_GE(traces, 4U) << example.name;
    }
}

TEST_F(SortKind, SavesKeysAndTheirStablePermutation) {
    const std::string input = utf8(folder.write("in.txt", "0 nan -inf 2.5 -0 2.5 inf"));
    Json given{{"input", input}, {"type", "f32"}, {"permutation", true}, {"save", "txt"}};
    const Json result = run(given);
    EXPECT_EQ(folder.read("sorted.txt"), "-inf\n-0\n0\n2.5\n2.5\ninf\nnan\n");
    EXPECT_EQ(folder.read("permutation.txt"), "2\n4\n0\n3\n5\n6\n1\n");
    EXPECT_EQ(result["first"], "-inf");
    EXPECT_EQ(result["middle"], "2.5");
    given["descending"] = true;
    run(given);
    EXPECT_EQ(folder.read("permutation.txt"), "1\n6\n3\n5\n0\n4\n2\n");
}

TEST_F(SortKind, SavesRawAndNumPyFilesWithEveryBit) {
    const std::string nan = "\x23\x01\x80\xFF"s;
    const std::string one = "\0\0\x80\x3F"s;
    Json given{{"input", utf8(folder.write("in.bin", nan + one))}, {"type", "f32"}};
    run(given);
    EXPECT_EQ(folder.read("sorted.bin"), one + nan);
    given["save"] = "npy";
    run(given);
    EXPECT_EQ(folder.read("sorted.npy"), npyHeaderBytes("<f4", {2}) + one + nan);
}

TEST_F(SortKind, TheSeedDecidesTheKeys) {
    const auto checksum = [&](int seed, const char* algorithm) {
        return run({{"count", 1000}, {"seed", seed}, {"algorithm", algorithm}})["checksum"];
    };
    EXPECT_EQ(checksum(1, "auto"), checksum(1, "merge"));
    EXPECT_NE(checksum(1, "auto"), checksum(2, "auto"));
}

TEST_F(SortKind, AStoppedRunLeavesOlderFilesAlone) {
    folder.write("sorted.bin", "older");
    stopAfter = 2;
    EXPECT_EQ(run({{"count", 3'000'000}})["count"], 0);
    EXPECT_THAT(messages, ElementsAre(HasSubstr("Stopped")));
    EXPECT_EQ(folder.read("sorted.bin"), "older");
    EXPECT_EQ(folder.entries(), 1);
}

TEST_F(SortKind, RefusesWhatCannotFitWithTheSizeThatDoes) {
    EXPECT_THAT(refusal({{"count", "2^47"}}), HasSubstr("has room for"));
    EXPECT_THAT(refusal({{"count", "2^47"}, {"compare", true}}), HasSubstr("has room for"));
    EXPECT_THAT(refusal({{"input", "keys.txt"}, {"compare", true}}), HasSubstr("takes no input"));
}

TEST_F(SortKind, AComparisonCoversSizesDistributionsAndContenders) {
    const Json result = run(
        {{"compare", true}, {"count", 16'384}, {"comparison", {{"one_core_limit", 4096}, {"repeats", 3}}}});
    EXPECT_THAT(column("sizes", "keys"), ElementsAre(1024, 4096, 16'384));
    EXPECT_EQ(column<TextCells>("distributions", "distribution").size(), 9U);
    EXPECT_THAT(column<NumberCells>("sizes", "std::sort"),
                ElementsAre(testing::Gt(0), testing::Gt(0), testing::IsNan()));
    for (const char* name : {"auto", "quick", "radix", "merge", "copy limit"})
        EXPECT_GT(result["median_ms"].at(name), 0);
    const auto& medians = column<NumberCells>("timings", "median");
    EXPECT_EQ(medians.size(), 2 * 7 + 9 * 5U);
    EXPECT_THAT(column<NumberCells>("timings", "least"), testing::Pointwise(testing::Le(), medians));
    EXPECT_THAT(column<NumberCells>("timings", "most"), testing::Pointwise(testing::Ge(), medians));
    EXPECT_TRUE(std::is_sorted(fractions.begin(), fractions.end()));
}

}  // namespace
}  // namespace weft::sort
