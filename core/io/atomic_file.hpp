#pragma once

#include <filesystem>
#include <string_view>

#include "core/io/system_file.hpp"

namespace weft {

enum class Durability {
    Fast,    ///< whole if the program dies; for output that can be made again, such as frames
    Synced,  ///< also whole if the power fails, at the cost of a wait for the disk; for a user's own work
};

/// Replaces a file all at once or not at all: bytes go to a temporary file beside it, which commit() renames.
/// A synced one first clears the folder of such files that killed processes left.
/// The folder must exist. Every failure throws RunFailure, naming the file and the cause.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path file, Durability durability = Durability::Fast);
    /// Without a commit, discards what was written.
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes);
    /// Later writes go to that place among the bytes written so far.
    void seek(std::uint64_t offset);
    void commit();

private:
    void discard() noexcept;
    [[noreturn]] void fail(std::string_view cause);

    std::filesystem::path file_;    ///< as the user named it
    std::filesystem::path target_;  ///< with symbolic links followed, so that a link stays a link
    std::filesystem::path temporary_;
    Durability durability_;
    SystemFile stream_;
    SystemFile inUse_;  ///< tells the temporary file from one that a killed process left
};

void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes,
                         Durability durability = Durability::Fast);

}  // namespace weft
