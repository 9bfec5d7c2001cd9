#pragma once

#include <filesystem>

#include "core/io/atomic_file.hpp"
#include "core/sort/backend.hpp"

namespace weft::sort {

/// Writes a file of keys, which is raw, NumPy's or text as its name ends in .bin, .npy or .txt.
class KeyWriter {
public:
    KeyWriter(const std::filesystem::path& path, KeyType type)
        : file_(path), extension_(path.extension()), type_(type) {}

    /// Call it once. `keyAt` is called on many threads.
    void write(std::uint64_t count, const std::function<std::uint64_t(std::size_t)>& keyAt,
               const Progress& progress);
    /// Until this, a file that has the name is left as it is.
    void commit() { file_.commit(); }

private:
    AtomicFile file_;
    std::filesystem::path extension_;
    KeyType type_;
};

}  // namespace weft::sort
