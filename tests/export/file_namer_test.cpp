#include <gtest/gtest.h>

#include "core/export/export_file.hpp"

namespace weft {
namespace {

TEST(FileNamer, MakesNamesThatEverySystemTakes) {
    for (const auto& [text, name] : {std::pair{"Drape, 2 µm", "Drape, 2 µm"},
                                     {"../a/b\\c", "_a_b_c"},
                                     {"a:b?\n", "a_b__"},
                                     {"-rf. ", "rf"},
                                     {"..", "untitled"},
                                     {"Nul", "_Nul"},
                                     {"com1.old", "_com1.old"},
                                     {"console", "console"}}) {
        EXPECT_EQ(FileNamer().nameFor(text), name);
    }
    std::string tooLong;
    for (int i = 0; i < 300; ++i) tooLong += "𝜎";
    EXPECT_EQ(FileNamer().nameFor(tooLong), tooLong.substr(0, 4 * 56));
}

TEST(FileNamer, KeepsNamesApartWhateverTheirCase) {
    FileNamer namer;
    for (const auto& [text, name] : {std::pair{"a", "a"},
                                     {"A", "A-2"},
                                     {"a-2", "a-2-2"},
                                     {"É", "É"},
                                     {"é", "é-2"},
                                     {"Сила", "Сила"},
                                     {"СИЛА", "СИЛА-2"},
                                     {"Мера", "Мера"},
                                     {"Ł", "Ł"},
                                     {"ł", "ł-2"}}) {
        EXPECT_EQ(namer.nameFor(text), name);
    }
}

}  // namespace
}  // namespace weft
