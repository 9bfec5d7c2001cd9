#include <gmock/gmock.h>

#include <sstream>

#include "core/data/csv.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

CsvContent read(const std::string& bytes, DecimalMark mark = DecimalMark::Detect) {
    return readCsv(ScratchFolder().write("lab.csv", bytes), mark);
}

/// As in: time[s] 0 1 | name[] <a> <b>
std::string columnsOf(const std::string& bytes, DecimalMark mark = DecimalMark::Detect) {
    std::ostringstream text;
    text.precision(12);
    for (const Column& column : read(bytes, mark).table.columns) {
        text << (text.tellp() > 0 ? " | " : "") << column.quantity.name << '[' << column.quantity.unit << ']';
        const bool isText = std::holds_alternative<TextCells>(column.cells);
        std::visit(
            [&](const auto& cells) {
                for (const auto& cell : cells) text << (isText ? " <" : " ") << cell << (isText ? ">" : "");
            },
            column.cells);
    }
    return text.str();
}

template <typename Error = BadInput>
std::string refusalOf(const std::string& bytes) {
    return messageOf<Error>([&] { read(bytes); });
}

TEST(ReadCsv, ACleanFileNeedsNoNotes) {
    const CsvContent content = read("t (s),F (N)\n0,1.5\n1,2\n");
    EXPECT_EQ(content.table.name, "lab");
    EXPECT_EQ(content.table.rowCount(), 2U);
    EXPECT_THAT(content.notes, IsEmpty());
}

TEST(ReadCsv, GivesOneTableHoweverItWasSaved) {
    for (const char* bytes : {
             "t (s),F (N)\n0,-1.5\n0.5,1250.25\n1,3",
             "\uFEFFt [s];F [N]\r\n0;-1,5\r\n0,5;1250,25\r\n1;3\r\n\x1A",
             "t / s\tF / N\r0\t-1,5\r0,5\t1.250,25\r1\t3\r",
             "t(s), F(N)\n0, −1.5\n.5, \"1,250.25\"\n+1., 3e0\n",
             "\"t (s)\",\"F (N)\"\n\"0\",\"-1,5\"\n\"0,5\",\"1\u202F250,25\"\n\"1\",\"3\"\n",
             "sep=|\nt in s|F, N\n0|-1.5\n0.5|1'250.25\n1|0.3D+01\n",
             "  t (s)    F (N)\n  0   -1,5\n  0,5 1250,25\n  1\t3  \n",
             "# made by savetxt\n# t/s F/N\n0 -1.5\n0.5 1250.25\n# pause 5 s\n1 3\n",
             "t F\n[s] [N]\n0 -1.5\n0.5 1250.25\n1 3\n",
             "t (s)  F (N)\n-----  -----\n0 -1.5\n0.5 1250.25\n1 3\n",
             "Test 7, run 2\nGain;5\nOperator;Ann\n\nt;F\ns;N\n0;-1,5\n0,5;1250,25\n1;3\n",
             "t (s);F (N)\n0;-1,5\n0,5;1250,25\n1;3\nTotal;1251,75\n\nSeen, 2024\n",
             ",,,,\n,t (s),,F (N),\n,0,,-1.5,\n,,,,\n,0.5,,1250.25,\n,1,,3,\n",
             "t (s),F (N)\r\r\n0,-1.5\r\r\n0.5,1250.25\r\r\n1,3\r\r\n",
             "t (s),F (N)\n0,-1.5\nt (s),F (N)\n0.5,1250.25\nsecond batch\n1,3\n,1251.75\n",
             "t,F\n0 s,-1.5 N\n0.5 s,1250.25 N\n1 s,3 N\n",
             "t（s）,F（N）\n０,(1.5)\n0.5,1250.25\n1,3\n",
             "\"t\n(s)\",\"F\n(N)\"\n0,1.5-\n0.5,1250.25\n1,3\n\nx,y\n7,8\n",
         }) {
        EXPECT_EQ(columnsOf(bytes), "t[s] 0 0.5 1 | F[N] -1.5 1250.25 3") << bytes;
    }
}

TEST(ReadCsv, DecodesWindowsText) {
    EXPECT_EQ(columnsOf("x (\xB5m);T (\xB0"
                        "C);\x80\n1;2;3\n"),
              "x[µm] 1 | T[°C] 2 | €[] 3");
    EXPECT_EQ(columnsOf("\xFF\xFE\xB5\0\t\0y\0\n\0"
                        "1\0\t\0"
                        "2\0"s),
              "µ[] 1 | y[] 2");
}

TEST(ReadCsv, KeepsGapsInTheirRows) {
    EXPECT_EQ(columnsOf("a,b\n1,\n2,NaN\n3,n/a\n4,#N/A\n5,7\n,8\n-,-\n6,-inf\n"),
              "a[] 1 2 3 4 5 nan nan 6 | b[] nan nan nan nan 7 8 nan -inf");
    EXPECT_EQ(columnsOf("a,b\nerror,error\n1.5,2\n2,3\n"), "a[] nan 1.5 2 | b[] nan 2 3");
    EXPECT_EQ(columnsOf("a,b\n-,-\n1.5,2\n"), "a[] 1.5 | b[] 2");
}

TEST(ReadCsv, KeepsTextAsText) {
    EXPECT_EQ(columnsOf("id,when,v\n#1,2024-01-01 12:00,5\n\"a, \"\"b\"\"\nc\",1.2.2024,6\n5\" nail,,7\n"),
              "id[] <#1> <a, \"b\"\nc> <5\" nail> | when[] <2024-01-01 12:00> <1.2.2024> <> | v[] 5 6 7");
    EXPECT_EQ(columnsOf("name,city\nAnn,Paris 5\nBob,Paris 7\n"),
              "name[] <Ann> <Bob> | city[] <Paris 5> <Paris 7>");
    EXPECT_EQ(columnsOf("i,d\n1,5 mm\n2,1 cm\n"), "i[] 1 2 | d[] <5 mm> <1 cm>");
}

TEST(ReadCsv, NamesEveryColumn) {
    EXPECT_EQ(columnsOf("0.5,1\n1.5,2\n"), "column 1[] 0.5 1.5 | column 2[] 1 2");
    EXPECT_EQ(columnsOf(",v,v,v 2\n0,1,2,3\n"), "column 1[] 0 | v[] 1 | v 3[] 2 | v 2[] 3");
    EXPECT_EQ(columnsOf("By;Ann\nt;V;A\n1;2;3\n"), "t[] 1 | V[] 2 | A[] 3");
    EXPECT_EQ(columnsOf("nm;400;500\n1;2;3\n2;3;4\n"), "nm[] 1 2 | 400[] 2 3 | 500[] 3 4");
    EXPECT_EQ(columnsOf("#;sin(x);q[0];dx/dt;a (m/s^2);share\n1;2;3;4;5;12,5%\n"),
              "#[] 1 | sin(x)[] 2 | q[0][] 3 | dx/dt[] 4 | a[m/s^2] 5 | share[%] 12.5");
    EXPECT_EQ(columnsOf("\"a\" \"b\"\n\"1\" 5 6\n"), "column 1[] 1 | a[] 5 | b[] 6");
    EXPECT_EQ(columnsOf("Time (s)   Peak force\n1 2\n"), "Time[s] 1 | Peak force[] 2");
}

TEST(ReadCsv, FindsALabelledTableAmongSettingsAndTotals) {
    EXPECT_EQ(columnsOf("Gain;5\nOffset;3\n\nName;Value\nA;1\nB;\nC;2\nD;4\nMean:;2,3\n"),
              "Name[] <A> <B> <C> <D> | Value[] 1 nan 2 4");
}

TEST(ReadCsv, KeepsLargeIntegersExact) {
    const Table table = read("p\n18446744073709551615\n9007199254740993\n2\n").table;
    EXPECT_THAT(std::get<CountCells>(table.columns.at(0).cells),
                ElementsAre(UINT64_MAX, 9007199254740993U, 2U));
    EXPECT_THAT(read("p\n9007199254740993\n-2\n").notes, ElementsAre(HasSubstr("rounded: line 2")));
}

TEST(ReadCsv, LetsOtherNumbersSettleADoubtfulMark) {
    EXPECT_EQ(columnsOf("a;b\n1,250;0,5\n"), "a[] 1.25 | b[] 0.5");
    EXPECT_EQ(columnsOf("a;b\n1.250;0,5\n"), "a[] 1250 | b[] 0.5");
    EXPECT_EQ(columnsOf("a\tb\n1,250\t1\n1,250,000\t2\n"), "a[] 1250 1250000 | b[] 1 2");
    EXPECT_EQ(columnsOf("a,b\n1.250,7\n"), "a[] 1.25 | b[] 7");
    EXPECT_EQ(columnsOf("a,b\n1,250\n"), "a[] 1 | b[] 250");
    EXPECT_EQ(columnsOf("Force\n1,5\n1 250,5\n"), "Force[] 1.5 1250.5");
}

TEST(ReadCsv, AsksWhereNothingSettlesIt) {
    struct Case {
        const char* bytes;
        const char* byPoint;
        const char* byComma;
    };
    for (const Case& each : {
             Case{"a;b\n1,250;2\n", "a[] 1250 | b[] 2", "a[] 1.25 | b[] 2"},
             Case{"a\tb\n1.250\t2\n", "a[] 1.25 | b[] 2", "a[] 1250 | b[] 2"},
             Case{"a,b\n\"1,250\",2\n", "a[] 1250 | b[] 2", "a[] 1.25 | b[] 2"},
             Case{"a\n1,250\n", "a[] 1250", "a[] 1.25"},
             Case{"\n1,5\n2,5\n", "column 1[] 1 2 | column 2[] 5 5", "column 1[] 1.5 2.5"},
             Case{"F, N\n1,5\n", "F[] 1 | N[] 5", "F[N] 1.5"},
         }) {
        EXPECT_THAT(refusalOf<AmbiguousNumbers>(each.bytes), HasSubstr("lab.csv, line 2")) << each.bytes;
        EXPECT_EQ(columnsOf(each.bytes, DecimalMark::Dot), each.byPoint);
        EXPECT_EQ(columnsOf(each.bytes, DecimalMark::Comma), each.byComma);
    }
}

TEST(ReadCsv, SaysWhatItSkippedOrAssumed) {
    EXPECT_THAT(read("Tensile test\na;b\n1;0,5\n# pause\n2;OVER\n3;1.250\n4\nTotal;9\n").notes,
                ElementsAre("skipped line 1, above the table: \"Tensile test\"",
                            "skipped line 4, within the table: \"# pause\"",
                            "skipped line 8, below the table: \"Total;9\"",
                            "rows that end early are filled with gaps: line 7",
                            "\"b\" has a gap for what is not a number, such as \"OVER\": line 5",
                            "\"b\" groups thousands: \"1.250\" is read as 1250"));
    EXPECT_THAT(read("a,b\n1,\"\n2,\"\n3,x\n").notes, ElementsAre(HasSubstr("runs on from line 2")));
}

TEST(ReadCsv, RefusesCellsThatMayHaveSlipped) {
    EXPECT_THAT(refusalOf("t,F\n0,5,1,5\n1,5,2,5\n"), HasSubstr("line 2 has 4 cells where 2 are expected"));
    EXPECT_THAT(refusalOf("t,F\n0.5,7\n1.5,1,250\n2.5,8\n"), HasSubstr("line 3 has 3 cells"));
    EXPECT_THAT(refusalOf("a b c\n1 2 3\n4   6\n7 8 9\n"), HasSubstr("line 3 has 2 cells"));
}

TEST(ReadCsv, RefusesWhatIsNoTable) {
    EXPECT_THAT(refusalOf("PK\x03\x04\x14\0\0"s), HasSubstr("lab.csv: it is a workbook (.xlsx"));
    EXPECT_THAT(refusalOf("a\0b"s), HasSubstr("binary"));
    for (const char* bytes : {"", "\n \n", ";;\n;;\n", "sep=;\n"})
        EXPECT_THAT(refusalOf(bytes), HasSubstr("empty"));
}

TEST(ReadCsv, RefusesPastItsLimits) {
    const ScratchFolder folder;
    resize_file(folder.write("huge.csv", "a\n"), (std::uintmax_t{512} << 20) + 1);
    EXPECT_THAT(messageOf<BadInput>([&] { readCsv(folder / "huge.csv"); }), HasSubstr("512 MiB"));

    std::string wide;
    std::string padded = "a;b\n1;" + std::string(100'000, 'x') + "\n";
    for (int i = 0; i < 16'385; ++i) {
        wide += "1;";
        padded += "1;x\n";
    }
    EXPECT_THAT(refusalOf(wide), HasSubstr("16384 columns"));
    EXPECT_THAT(refusalOf(padded), HasSubstr("1 GiB"));
}

TEST(ReadCsv, AnyJumbleGivesAWholeTableOrARefusal) {
    const std::array pieces{"1",  "250", ",", ",", ";", "\t",  " ", "\n",    "\n",   "\r",
                            "\"", ".",   "-", "#", "a", "(s)", "%", "Total", "\xB5", "nan"};
    std::mt19937 dice(1);
    const ScratchFolder folder;
    int tables = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string bytes;
        for (auto length = dice() % 24; length > 0; --length) bytes += pieces[dice() % pieces.size()];
        const std::filesystem::path file = folder.write("jumble.csv", bytes);
        Table table;
        const std::string refusal = messageOf<BadInput>([&] { table = readCsv(file).table; });
        ASSERT_NE(refusal.find("jumble.csv") != std::string::npos, !table.columns.empty()) << bytes;
        for (const Column& column : table.columns) ASSERT_EQ(column.size(), table.rowCount()) << bytes;
        tables += table.columns.empty() ? 0 : 1;
    }
    EXPECT_GT(tables, 1000);
}

}  // namespace
}  // namespace weft
