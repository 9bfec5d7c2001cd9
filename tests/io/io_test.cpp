#include <gmock/gmock.h>

#include "core/io/atomic_file.hpp"
#include "core/io/errors.hpp"
#include "core/io/read_file.hpp"
#include "tests/io/scratch_folder.hpp"

#ifndef _WIN32
#include "tests/io/file_size_limit.hpp"
#endif

namespace weft {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;

TEST(ReadFile, GivesEveryByteWhateverTheName) {
    const ScratchFolder folder;
    const std::string bytes = "a\0\r\n\x1A\xFF"s + std::string(200'000, 'x');
    const fs::path file = folder.write("étoffe 布.bin", bytes);
    EXPECT_EQ(readFile(file), bytes);
    EXPECT_EQ(utf8(file.filename()), "étoffe 布.bin");
    EXPECT_EQ(readFile(folder.write("empty", "")), "");
}

TEST(ReadFile, NamesTheFileAndTheCause) {
    const ScratchFolder folder;
    EXPECT_THAT(messageOf<BadInput>([&] { readFile(folder / "gone.obj"); }),
                HasSubstr("gone.obj: No such file"));
    EXPECT_THAT(messageOf<BadInput>([&] { readFile(folder / "."); }), HasSubstr("it is a folder"));
}

TEST(ReadFile, RefusesAFileOverTheLimit) {
    const ScratchFolder folder;
    const fs::path file = folder.write("sparse", "");
    fs::resize_file(file, std::uintmax_t{5} << 30);
    EXPECT_THAT(messageOf<BadInput>([&] { readFile(file); }), HasSubstr("4 GiB"));
}

TEST(DecodeText, GivesPlainUtf8) {
    const std::string wanted = "aé布🧵";
    EXPECT_EQ(decodeText(wanted), wanted);
    EXPECT_EQ(decodeText("\xEF\xBB\xBF" + wanted), wanted);
    EXPECT_EQ(decodeText("\xFF\xFE\x61\x00\xE9\x00\x03\x5E\x3E\xD8\xF5\xDD"s), wanted);
    EXPECT_EQ(decodeText("\xFE\xFF\x00\x61\x00\xE9\x5E\x03\xD8\x3E\xDD\xF5"s), wanted);
    EXPECT_EQ(decodeText("\xFF\xFE\x3E\xD8"s), "\uFFFD");
}

TEST(AtomicFile, ShowsNothingUntilCommitted) {
    const ScratchFolder folder;
    AtomicFile file(folder.write("a.txt", "old"), Durability::Synced);
    file.write("new ");
    file.write("text");
    EXPECT_EQ(folder.read("a.txt"), "old");
    file.commit();
    EXPECT_EQ(folder.read("a.txt"), "new text");
    EXPECT_EQ(folder.entries(), 1);
}

TEST(AtomicFile, LeavesNoTraceWhenAbandoned) {
    const ScratchFolder folder;
    AtomicFile(folder.write("a.txt", "old")).write("new");
    EXPECT_EQ(folder.read("a.txt"), "old");
    EXPECT_EQ(folder.entries(), 1);
}

TEST(AtomicFile, NamesTheFileAndTheCause) {
    const ScratchFolder folder;
    const auto failure = [](const fs::path& file) {
        return messageOf<RunFailure>([&] { writeFileAtomically(file, "new"); });
    };
    EXPECT_THAT(failure(folder / "nowhere/a.txt"), HasSubstr("a.txt: its folder does not exist"));
    EXPECT_THAT(failure(folder / "."), HasSubstr("it is a folder"));
    fs::permissions(folder.write("locked.txt", "old"), fs::perms::owner_read);
    EXPECT_THAT(failure(folder / "locked.txt"), HasSubstr("read-only"));
    EXPECT_EQ(folder.read("locked.txt"), "old");
}

#ifndef _WIN32

TEST(AtomicFile, KeepsLinksAndPermissions) {
    const ScratchFolder folder;
    const fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("real.txt", "old"), ownerOnly);
    fs::create_symlink("real.txt", folder / "link.txt");
    writeFileAtomically(folder / "link.txt", "new");
    EXPECT_TRUE(fs::is_symlink(folder / "link.txt"));
    EXPECT_EQ(folder.read("real.txt"), "new");
    EXPECT_EQ(fs::status(folder / "real.txt").permissions(), ownerOnly);
}

std::string failureWithRoomFor(std::size_t room, const fs::path& file, std::size_t bytes) {
    const FileSizeLimit limit(room);
    return messageOf<RunFailure>([&] { writeFileAtomically(file, std::string(bytes, 'x')); });
}

TEST(AtomicFile, KeepsTheOldFileWhenThereIsNoRoom) {
    const ScratchFolder folder;
    const fs::path file = folder.write("a.txt", "old");
    // The small one fails only when its buffer is flushed.
    for (const std::size_t bytes : {200, 200'000}) {
        EXPECT_THAT(failureWithRoomFor(100, file, bytes), HasSubstr("a.txt: File too large"));
        EXPECT_EQ(folder.read("a.txt"), "old");
        EXPECT_EQ(folder.entries(), 1);
    }
}

#endif

}  // namespace
}  // namespace weft
