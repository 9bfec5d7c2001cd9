#include "core/project/archive_writer.hpp"

#include <fmt/core.h>
#include <zip.h>
#include <zlib.h>

#include <algorithm>
#include <deque>
#include <exception>

#include "core/io/atomic_file.hpp"
#include "core/io/errors.hpp"
#include "core/io/paths.hpp"

namespace weft::store {
namespace {

constexpr std::size_t kSampleSize = 16'384;
constexpr double kWorthwhileRatio = 0.6;

/// Answers libzip's commands in C++. An exception cannot pass through libzip, so it waits in `failure`.
class Source {
public:
    explicit Source(std::exception_ptr& failure) : failure_(failure) {}
    virtual ~Source() = default;

    zip_source_t* create() {
        zip_source_t* source = zip_source_function_create(dispatch, this, nullptr);
        if (source == nullptr) throw std::bad_alloc();
        return source;
    }

private:
    virtual zip_int64_t answer(zip_source_cmd_t command, void* data, zip_uint64_t length) = 0;

    static zip_int64_t dispatch(void* state, void* data, zip_uint64_t length, zip_source_cmd_t command) {
        auto& self = *static_cast<Source*>(state);
        if (command == ZIP_SOURCE_ERROR) {
            const zip_error_t error{.zip_err = ZIP_ER_CANCELLED};
            return zip_error_to_data(&error, data, length);
        }
        try {
            return self.answer(command, data, length);
        } catch (...) {
            if (!self.failure_) self.failure_ = std::current_exception();
            return -1;
        }
    }

    std::exception_ptr& failure_;
};

class EntrySource final : public Source {
public:
    EntrySource(const NewEntry& entry, std::exception_ptr& failure) : Source(failure), entry_(entry) {}

private:
    zip_int64_t answer(zip_source_cmd_t command, void* data, zip_uint64_t length) override {
        switch (command) {
            case ZIP_SOURCE_SUPPORTS:
                return ZIP_SOURCE_SUPPORTS_READABLE;
            case ZIP_SOURCE_STAT:
                describe(*static_cast<zip_stat_t*>(data));
                return 0;
            case ZIP_SOURCE_OPEN:
                bytes_ = entry_.bytes();
                position_ = 0;
                return 0;
            case ZIP_SOURCE_READ:
                length = bytes_.copy(static_cast<char*>(data), length, position_);
                position_ += length;
                return static_cast<zip_int64_t>(length);
            case ZIP_SOURCE_CLOSE:
                std::string().swap(bytes_);
                return 0;
            default:
                return 0;
        }
    }

    void describe(zip_stat_t& stat) const {
        stat.size = entry_.size;
        stat.valid |= ZIP_STAT_SIZE;
        if (!entry_.packing) return;
        stat.comp_size = entry_.packing->packedSize;
        stat.comp_method = entry_.packing->method;
        stat.crc = entry_.packing->crc;
        stat.valid |= ZIP_STAT_COMP_SIZE | ZIP_STAT_COMP_METHOD | ZIP_STAT_CRC;
    }

    const NewEntry& entry_;
    std::string bytes_;
    std::size_t position_ = 0;
};

/// To libzip, an empty archive that takes the new one.
class FileSink final : public Source {
public:
    FileSink(AtomicFile& file, std::exception_ptr& failure) : Source(failure), file_(file) {}

private:
    zip_int64_t answer(zip_source_cmd_t command, void* data, zip_uint64_t length) override {
        switch (command) {
            case ZIP_SOURCE_SUPPORTS:
                return ZIP_SOURCE_SUPPORTS_WRITABLE;
            case ZIP_SOURCE_WRITE:
                file_.write({static_cast<const char*>(data), length});
                position_ += static_cast<zip_int64_t>(length);
                size_ = std::max(size_, position_);
                return static_cast<zip_int64_t>(length);
            case ZIP_SOURCE_SEEK_WRITE:
                position_ = zip_source_seek_compute_offset(position_, size_, data, length, nullptr);
                file_.seek(position_);
                return 0;
            case ZIP_SOURCE_TELL_WRITE:
                return position_;
            default:
                return 0;
        }
    }

    AtomicFile& file_;
    zip_int64_t position_ = 0;
    zip_int64_t size_ = 0;
};

bool add(zip_t* archive, const NewEntry& entry, zip_source_t* source) {
    const zip_int64_t index = zip_file_add(archive, entry.name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    // libzip copies bytes as they are if they come packed by the method asked for.
    const int method = entry.packing ? entry.packing->method : entry.deflate ? ZIP_CM_DEFLATE : ZIP_CM_STORE;
    return zip_set_file_compression(archive, index, method, Z_BEST_SPEED) == 0;
}

}  // namespace

bool isWorthDeflating(std::string_view bytes) {
    const std::size_t size = std::min(bytes.size(), kSampleSize);
    const std::string_view sample = bytes.substr((bytes.size() - size) / 2, size);
    auto room = static_cast<uLongf>(kWorthwhileRatio * static_cast<double>(size));
    std::vector<Bytef> packed(room + 1);
    return compress2(packed.data(), &room, reinterpret_cast<const Bytef*>(sample.data()), size,
                     Z_BEST_SPEED) == Z_OK;
}

void writeArchive(const std::filesystem::path& file, const std::vector<NewEntry>& entries) {
    AtomicFile output(file, Durability::Synced);
    std::exception_ptr failure;
    FileSink sink(output, failure);
    std::deque<EntrySource> sources;

    zip_source_t* target = sink.create();
    ZipHandle archive(zip_open_from_source(target, ZIP_TRUNCATE, nullptr));
    if (!archive) {
        zip_source_free(target);
        throw std::bad_alloc();
    }
    const bool added = std::all_of(entries.begin(), entries.end(), [&](const NewEntry& entry) {
        return add(archive.get(), entry, sources.emplace_back(entry, failure).create());
    });
    if (!added || zip_close(archive.get()) != 0) {
        if (failure) std::rethrow_exception(failure);
        throw RunFailure(fmt::format("cannot write {}: {}", utf8(file), zip_strerror(archive.get())));
    }
    [[maybe_unused]] const zip_t* freedByClosing = archive.release();
    if (failure) std::rethrow_exception(failure);
    output.commit();
}

}  // namespace weft::store
