#pragma once

#include <functional>
#include <vector>

#include "core/project/archive.hpp"

namespace weft::store {

/// An entry to write. Its bytes are fetched when its turn comes, so only one entry is in memory at a time.
struct NewEntry {
    std::string name;
    std::function<std::string()> bytes;
    std::uint64_t size = 0;  ///< unpacked
    bool deflate = false;
    std::optional<Packing> packing;  ///< present if the bytes are packed already
};

/// Whether a sample shrinks enough to repay the time, for deflating is far slower than a disk.
bool isWorthDeflating(std::string_view bytes);

/// Atomic and synced. Throws RunFailure, or what fetching an entry throws.
void writeArchive(const std::filesystem::path& file, const std::vector<NewEntry>& entries);

}  // namespace weft::store
