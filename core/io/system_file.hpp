#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

// The file calls that differ between systems. Each reports a failure's cause in errno.

namespace weft {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using SystemFile = std::unique_ptr<std::FILE, FileCloser>;

SystemFile openToRead(const std::filesystem::path& file);

/// Fails with EEXIST if anything has that name.
SystemFile createNew(const std::filesystem::path& file);

/// Waits until what was flushed is on the disk.
bool syncToDisk(std::FILE* file);

}  // namespace weft
