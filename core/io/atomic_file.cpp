#include "core/io/atomic_file.hpp"

#include <cerrno>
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
    return target.parent_path() / (".weft-" + std::to_string(std::random_device()()) + ".tmp");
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

    for (int attempt = 1; !stream_; ++attempt) {
        fs::path name = temporaryBeside(target_);
        stream_ = createNew(name);
        if (stream_) {
            temporary_ = std::move(name);
        } else if (errno != EEXIST || attempt == kNameAttempts) {
            fail(errno == ENOENT ? "its folder does not exist" : lastError());
        }
    }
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

void AtomicFile::commit() {
    if (!stream_) fail("it is already closed");
    if (std::fflush(stream_.get()) != 0) fail(lastError());
    if (durability_ == Durability::Synced && !syncToDisk(stream_.get())) fail(lastError());
    // A network file system may report a full disk only now.
    if (std::fclose(stream_.release()) != 0) fail(lastError());

    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) fail(error.message());
    temporary_.clear();
}

void AtomicFile::discard() noexcept {
    stream_.reset();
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
