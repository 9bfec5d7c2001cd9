#pragma once

#include <filesystem>

namespace weft {

/// A private folder among the system's temporary files, removed with all in it at the end.
class TemporaryFolder {
public:
    /// Only picks the name, so that work which never needs the folder needs no writable disk.
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// May be called again. Throws RunFailure.
    void create();

private:
    std::filesystem::path path_;
    bool created_ = false;
};

}  // namespace weft
