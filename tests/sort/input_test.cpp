#include <gmock/gmock.h>

#include "core/data/npy.hpp"
#include "core/sort/key_source.hpp"
#include "core/sort/key_text.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft::sort {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

/// "i64: 3 -1", or the refusal.
std::string read(const char* name, const std::string& bytes, KeyFile file = {}) {
    const ScratchFolder folder;
    file.path = folder.write(name, bytes);
    try {
        const KeySource source = keysOf(file);
        std::string text = nameOf(source.type) + ":"s;
        for (std::uint64_t index = 0, key = 0; index < source.count; ++index) {
            source.read({&key, 1});
            text += " " + keyText(key, source.type);
        }
        return text;
    } catch (const BadInput& error) {
        return error.what();
    }
}

TEST(SortInput, TextIsExactAtTheEndsOfEachType) {
    EXPECT_EQ(read("k.txt", "-9223372036854775808\n9223372036854775807\n-9007199254740993"),
              "i64: -9223372036854775808 9223372036854775807 -9007199254740993");
    EXPECT_EQ(read("k.txt", "18446744073709551615 1e19 +7.0"),
              "u64: 18446744073709551615 10000000000000000000 7");
    EXPECT_EQ(read("k.txt", "-2147483648 -2e3", {.type = KeyType::I32}), "i32: -2147483648 -2000");
    EXPECT_EQ(read("k.txt", "1 0.1 -0 -inf NaN 5e-324"), "f64: 1 0.1 -0 -inf nan 5e-324");
    EXPECT_EQ(read("k.txt", "0.1 16777217", {.type = KeyType::F32}), "f32: 0.1 16777216");
}

TEST(SortInput, TextIsReadAsPeopleSaveIt) {
    EXPECT_EQ(read("k.txt", "\xEF\xBB\xBF# keys\r\n3\t1 # two\r\n\r\n[4, 1];5\r\n"), "i64: 3 1 4 1 5");
    EXPECT_EQ(read("k.txt", ""), "i64:");
    EXPECT_THAT(read("k.txt", "1\n2,500"), HasSubstr("line 2: \"2,500\" has a comma"));
    EXPECT_EQ(read("k.txt", "1\n2,500", {.mark = DecimalMark::Dot}), "i64: 1 2 500");
    EXPECT_EQ(read("k.txt", "1\n2,500", {.mark = DecimalMark::Comma}), "f64: 1 2.5");
}

TEST(SortInput, WhatDoesNotFitIsRefusedWithItsLine) {
    EXPECT_THAT(read("k.txt", "1\r\n\r\n4294967296", {.type = KeyType::U32}),
                HasSubstr("k.txt, line 3: \"4294967296\" does not fit u32"));
    EXPECT_THAT(read("k.txt", "1\r-1", {.type = KeyType::U64}), HasSubstr("line 2: \"-1\" does not fit u64"));
    EXPECT_THAT(read("k.txt", "1.5", {.type = KeyType::I64}), HasSubstr("line 1: \"1.5\" does not fit i64"));
    EXPECT_THAT(read("k.txt", "1e39", {.type = KeyType::F32}), HasSubstr("does not fit f32"));
    EXPECT_THAT(read("k.txt", "1\n2020-01-05"), HasSubstr("line 2: \"2020-01-05\" is not a number"));
    EXPECT_THAT(read("k.dat", "\1\0\0\0"s), HasSubstr("named .bin"));
}

TEST(SortInput, ATableGivesOneColumnExactly) {
    const std::string table =
        "name;id;mass (kg)\na;-9007199254740993;1,5\nb;9223372036854775807;\nc;3;0,25\n";
    EXPECT_EQ(read("k.csv", table), "i64: -9007199254740993 9223372036854775807 3");
    EXPECT_EQ(read("k.txt", table, {.column = 3}), "f64: 1.5 nan 0.25");
    EXPECT_THAT(read("k.csv", table, {.type = KeyType::I32}),
                HasSubstr("line 2: \"-9007199254740993\" does not fit"));
    for (const std::size_t column : {1, 4})
        EXPECT_THAT(read("k.csv", table, {.column = column}), HasSubstr("2 for \"id\", 3 for \"mass\""));
    EXPECT_THAT(read("k.csv", "a,b\n1,2\nlost,4\n5,6\n"), HasSubstr("line 3: \"lost\" is not a number"));
}

TEST(SortInput, BinaryFilesMustBeWhatTheySay) {
    const std::string bytes = "\1\0\0\0\xFF\xFF\xFF\xFE"s;
    EXPECT_EQ(read("k.BIN", bytes, {.type = KeyType::I32}), "i32: 1 -16777217");
    EXPECT_THAT(read("k.bin", bytes), HasSubstr("set type"));
    EXPECT_THAT(read("k.bin", bytes + "\1", {.type = KeyType::U32}),
                HasSubstr("9 bytes are not a whole number"));
    EXPECT_EQ(read("k.npy", npyHeaderBytes("<u4", {2, 1}) + bytes), "u32: 1 4278190079");
    EXPECT_EQ(read("k.npy", npyHeaderBytes(">i4", {2}) + bytes), "i32: 16777216 -2");
    EXPECT_THAT(read("k.npy", npyHeaderBytes("<u4", {3}) + bytes), HasSubstr("header says 3"));
    EXPECT_THAT(read("k.npy", npyHeaderBytes("<u4", {2, 2}) + bytes + bytes), HasSubstr("shape is (2, 2)"));
    EXPECT_THAT(read("k.npy", npyHeaderBytes("<i2", {4}) + bytes), HasSubstr("<i2"));
    EXPECT_THAT(read("k.npy", npyHeaderBytes("<u4", {2}) + bytes, {.type = KeyType::F32}),
                HasSubstr("type is f32"));
}

}  // namespace
}  // namespace weft::sort
