#include "core/io/atomic_file.hpp"

#include <cerrno>
#include <chrono>
#include <random>
#include <string>
#include <system_error>
#include <utility>

#include "core/io/errors.hpp"
#include "core/io/paths.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr int kNameAttempts = 16;
constexpr int kLongestLinkChain = 40;
constexpr const char* kTemporaryPrefix = ".weft-";
constexpr const char* kTemporaryEnding = ".tmp";

std::string lastError() {
    return std::generic_category().message(errno);
}

fs::path followLinks(fs::path file) {
    std::error_code error;
    for (int link = 0; link < kLongestLinkChain && fs::is_symlink(file, error); ++link) {
        file = file.parent_path() / fs::read_symlink(file, error);
    }
    return file;
}

/// Not built on the target's name, which may already be as long as the file system allows.
fs::path temporaryBeside(const fs::path& target) {
    return target.parent_path() /
           (kTemporaryPrefix + std::to_string(std::random_device()()) + kTemporaryEnding);
}

fs::path folderOf(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

bool isTemporary(const fs::directory_entry& entry) {
    std::string name = utf8(entry.path().filename());
    if (!name.starts_with(kTemporaryPrefix)) return false;
    name.erase(0, name.find_first_not_of("0123456789", std::string_view(kTemporaryPrefix).size()));
    std::error_code error;
    return name == kTemporaryEnding && entry.is_regular_file(error);
}

/// Its writer marks a temporary file as in use before the first byte.
bool mayBeUnmarkedYet(const fs::directory_entry& entry) {
    std::error_code error;
    return entry.file_size(error) == 0 &&
           entry.last_write_time(error) > fs::file_time_type::clock::now() - std::chrono::minutes(1);
}

void removeAbandonedFiles(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (isTemporary(*entry) && !mayBeUnmarkedYet(*entry)) removeUnlessInUse(entry->path());
    }
}

}  // namespace

AtomicFile::AtomicFile(fs::path file, Durability durability)
    : file_(std::move(file)), target_(followLinks(file_)), durability_(durability) {
    std::error_code ignored;
    const fs::file_status old = fs::status(target_, ignored);
    if (fs::is_directory(old)) fail("it is a folder");
    if (fs::exists(old) && !fs::is_regular_file(old)) fail("it is not an ordinary file");
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        fail("it is read-only");
    }

    if (durability_ == Durability::Synced) removeAbandonedFiles(folderOf(target_));
    for (int attempt = 1; !stream_; ++attempt) {
        fs::path name = temporaryBeside(target_);
        stream_ = createNew(name);
        if (stream_) {
            temporary_ = std::move(name);
        } else if (errno != EEXIST || attempt == kNameAttempts) {
            fail(errno == ENOENT ? "its folder does not exist" : lastError());
        }
    }
    inUse_ = markInUse(stream_.get());
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions(), ignored);
}

AtomicFile::~AtomicFile() {
    discard();
}

void AtomicFile::write(std::string_view bytes) {
    if (!stream_) fail("it is already closed");
    if (bytes.empty()) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) fail(lastError());
}

void AtomicFile::seek(std::uint64_t offset) {
    if (!stream_) fail("it is already closed");
    if (!seekTo(stream_.get(), offset)) fail(lastError());
}

void AtomicFile::commit() {
    if (!stream_) fail("it is already closed");
    if (std::fflush(stream_.get()) != 0) fail(lastError());
    if (durability_ == Durability::Synced && !syncToDisk(stream_.get())) fail(lastError());
    // A network file system may report a full disk only now.
    if (std::fclose(stream_.release()) != 0) fail(lastError());

    if (const std::error_code error = replaceFile(temporary_, target_)) fail(error.message());
    temporary_.clear();
    inUse_.reset();
    if (durability_ == Durability::Synced) syncFolder(folderOf(target_));
}

void AtomicFile::discard() noexcept {
    stream_.reset();
    inUse_.reset();
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
    temporary_.clear();
}

void AtomicFile::fail(std::string_view cause) {
    discard();
    throw RunFailure("cannot write " + utf8(file_) + ": " + std::string(cause));
}

void writeFileAtomically(const fs::path& file, std::string_view bytes, Durability durability) {
    AtomicFile writer(file, durability);
    writer.write(bytes);
    writer.commit();
}

}  // namespace weft
