#include <sched.h>
#include <sys/mount.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "core/io/atomic_file.hpp"
#include "core/project/inspect_project.hpp"
#include "tests/io/file_size_limit.hpp"
#include "tests/project/project_test.hpp"

namespace weft {
namespace {

constexpr std::uint64_t kFrames = 8;

/// Of about a megabyte, which its notes and all its frames tell from any other.
Project version(
    int number, const std::function<void()>& beforeEachFrame = [] {}) {
    Animation animation = sample::animation(4000, 0, kFrames - 1, number);
    animation.frame = [beforeEachFrame, frame = animation.frame](std::uint64_t index) {
        beforeEachFrame();
        return frame(index);
    };
    return {.runs = {sample::run("r", makeResults({}, animation))}, .notes = std::to_string(number)};
}

class Mishap : public ProjectTest {
protected:
    /// In a process of its own.
    static pid_t startChild(const std::function<void()>& work) {
        const pid_t child = fork();
        if (child != 0) return child;
        try {
            work();
        } catch (...) {
            _exit(1);
        }
        _exit(0);
    }

    static void expectKilled(pid_t child) {
        int status = 0;
        waitpid(child, &status, 0);
        EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << status;
    }

    /// The version that a file holds, all of it.
    int wholeVersionIn(const std::string& name = "a.weft") {
        EXPECT_THAT(inspectProject(path() / name)["problems"], IsEmpty());
        const Project project = open(name);
        const int number = std::stoi(project.notes);
        const Animation frames = project.runs.at(0).results->animation().value_or(Animation());
        EXPECT_EQ(frames.last - frames.first + 1, kFrames);
        EXPECT_EQ(frames.frame(kFrames - 1).positions[0][1], number);
        return number;
    }
};

TEST_F(Mishap, AKillAtAnyFrameLeavesTheOldFile) {
    save(version(0));
    // Each frame is made twice: for its hash, and for writing.
    for (std::uint64_t moment = 1; moment <= 2 * kFrames; ++moment) {
        std::uint64_t made = 0;
        const auto dieOnTime = [&] {
            if (++made == moment) raise(SIGKILL);
        };
        expectKilled(startChild([&] { save(version(1, dieOnTime)); }));
        EXPECT_EQ(wholeVersionIn(), 0);
    }
    ASSERT_THAT(filesIn("."), ElementsAre(HasSubstr(".tmp"), "a.weft"));
    save(version(1));
    EXPECT_THAT(filesIn("."), ElementsAre("a.weft"));
}

TEST_F(Mishap, AKillAtAnyTimeLeavesTheOldFileOrTheNew) {
    const auto start = std::chrono::steady_clock::now();
    save(version(0));
    const auto oneSave = std::chrono::steady_clock::now() - start;
    constexpr int kMoments = 60;
    for (int moment = 1, old = 0; moment <= kMoments; ++moment) {
        const pid_t child = startChild([&] {
            while (true) save(version(moment));
        });
        ASSERT_GT(child, 0);
        std::this_thread::sleep_for(3 * oneSave * moment / kMoments);
        kill(child, SIGKILL);
        expectKilled(child);
        const int now = wholeVersionIn();
        EXPECT_THAT(now, testing::AnyOf(old, moment));
        old = now;
    }
}

TEST_F(Mishap, ClearingUpSparesFilesInUseAndThoseOfOthers) {
    AtomicFile slow(path() / "export.bin");
    slow.write(std::string(100'000, 'x'));
    write(".weft-notes.tmp", "mine");
    write(".weft-123.tmp", "abandoned");
    save({});
    slow.commit();
    EXPECT_THAT(filesIn("."), ElementsAre(".weft-notes.tmp", "a.weft", "export.bin"));
}

TEST_F(Mishap, ALimitOnFileSizeLeavesTheOldFile) {
    save(version(0));
    save(version(1), "b.weft");
    const std::uintmax_t size = file_size(path() / "b.weft");
    for (const std::uintmax_t room :
         {std::uintmax_t{0}, std::uintmax_t{100}, size / 2, size - 200, size - 1}) {
        const std::string message = messageOf<RunFailure>([&] {
            const FileSizeLimit limit(room);
            save(version(1));
        });
        EXPECT_THAT(message, HasSubstr("a.weft: File too large"));
        EXPECT_EQ(wholeVersionIn(), 0);
        EXPECT_THAT(filesIn("."), ElementsAre("a.weft", "b.weft"));
    }
}

TEST_F(Mishap, AFullDiskLeavesTheOldFile) {
    const std::filesystem::path disk = path() / "disk";
    create_directory(disk);
    // In a namespace of its own, the mount cannot outlive the test.
    if (unshare(CLONE_NEWNS) != 0 || mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
        mount("tmpfs", disk.c_str(), "tmpfs", 0, "size=1600k") != 0) {
        GTEST_SKIP() << "mounting is not allowed here";
    }
    save(version(0), "disk/a.weft");
    EXPECT_THAT(messageOf<RunFailure>([&] { save(version(1), "disk/a.weft"); }), HasSubstr("No space left"));
    EXPECT_EQ(wholeVersionIn("disk/a.weft"), 0);
    EXPECT_THAT(filesIn("disk"), ElementsAre("a.weft"));
    umount(disk.c_str());
}

}  // namespace
}  // namespace weft
