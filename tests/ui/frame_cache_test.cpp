#include "ui/session/frame_cache.hpp"

#include <gtest/gtest.h>

#include <QDir>
#include <QDirIterator>
#include <QTemporaryDir>
#include <QThreadPool>

#include "tests/io/file_size_limit.hpp"

namespace weft::ui {
namespace {

std::string frameBytes(std::uint64_t index) {
    std::string bytes(900 + index % 200, static_cast<char>('a' + index % 26));
    return bytes;
}

qint64 bytesOfFrames(const QString& folder) {
    qint64 total = 0;
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QFileInfo file = files.nextFileInfo();
        if (file.suffix() != "lock") total += file.size();
    }
    return total;
}

FrameSpan expectSpanReadable(const FrameCache& cache) {
    const FrameSpan span = cache.span().value_or(FrameSpan{});
    for (std::uint64_t index = span.oldest; index <= span.newest; ++index) {
        const auto bytes = cache.read(index);
        EXPECT_TRUE(bytes && *bytes == frameBytes(index)) << "frame " << index;
    }
    return span;
}

TEST(CacheSettings, RemovesInputsThatAreOverAMonthOld) {
    const QTemporaryDir folder;
    const CacheSettings cache{folder.path()};
    for (const auto& [name, days] : {std::pair{"old", 31}, {"recent", 29}}) {
        const std::filesystem::path inputs = cache.inputsFolder() / name;
        create_directories(inputs / "meshes");
        last_write_time(inputs, std::filesystem::file_time_type::clock::now() - std::chrono::days(days));
    }
    cache.removeOldInputs();
    EXPECT_FALSE(exists(cache.inputsFolder() / "old"));
    QThreadPool::globalInstance()->waitForDone();
    EXPECT_EQ(QDir(cache.inputsFolder()).entryList(QDir::Dirs | QDir::NoDotAndDotDot), QStringList{"recent"});
}

TEST(FrameCache, StaysWithinItsBoundAndKeepsTheLatestFrames) {
    const QTemporaryDir folder;
    FrameCache cache({folder.path(), 100'000});
    EXPECT_FALSE(cache.span());
    for (std::uint64_t index = 0; index < 500; ++index) {
        ASSERT_TRUE(cache.append(frameBytes(index)).isEmpty());
        ASSERT_LE(bytesOfFrames(folder.path()), 100'000);
    }
    const FrameSpan span = expectSpanReadable(cache);
    EXPECT_EQ(span.newest, 499U);
    EXPECT_GT(span.newest - span.oldest, 85U);
    EXPECT_EQ(cache.read(span.oldest - 1), nullptr);
    EXPECT_EQ(cache.read(500), nullptr);
}

TEST(FrameCache, LeavesNothingBehind) {
    const QTemporaryDir folder;
    FrameCache({folder.path()}).append("frame");
    EXPECT_TRUE(QDir(folder.path()).isEmpty());
}

TEST(FrameCache, ClearsUpAfterACrashButSparesLivingRuns) {
    const QTemporaryDir folder;
    FrameCache living({folder.path()});
    living.append(frameBytes(0));
    living.append(frameBytes(1));
    const auto crash = [&] {
        FrameCache doomed({folder.path()});
        doomed.append(std::string(50'000, 'x'));
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(crash(), testing::KilledBySignal(SIGKILL), "");
    ASSERT_GT(bytesOfFrames(folder.path()), 50'000);

    FrameCache({folder.path()}).append("frame");
    EXPECT_LT(bytesOfFrames(folder.path()), 50'000);
    EXPECT_EQ(expectSpanReadable(living).oldest, 0U);
}

TEST(FrameCache, WarnsOnceAndGoesOnWhenTheDiskRefuses) {
    const QTemporaryDir folder;
    FrameCache cache({folder.path()});
    int warnings = 0;
    for (std::uint64_t index = 0; index < 45; ++index) {
        const FileSizeLimit limit(10'000);
        warnings += cache.append(frameBytes(index)).isEmpty() ? 0 : 1;
    }

    EXPECT_EQ(warnings, 1);
    EXPECT_EQ(expectSpanReadable(cache).newest, 44U);
}

TEST(FrameCache, KeepsTheNewestFrameWithoutAnyFolder) {
    const QTemporaryDir folder;
    QFile obstacle(folder.filePath("file"));
    ASSERT_TRUE(obstacle.open(QIODevice::WriteOnly));
    FrameCache cache({folder.filePath("file/frames")});
    EXPECT_TRUE(cache.append(frameBytes(0)).contains("cannot be cached"));
    cache.append(frameBytes(1));
    EXPECT_EQ(expectSpanReadable(cache).oldest, 1U);
}

}  // namespace
}  // namespace weft::ui
