#include "core/export/frame_files.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/io/errors.hpp"
#include "core/io/paths.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDigits = 5;
constexpr std::uint64_t kFirstLongNumber = 100'000;

}  // namespace

fs::path FrameFiles::at(std::uint64_t number) const {
    return folder / pathFromUtf8(fmt::format("{}{:0{}}{}", prefix, number, kDigits, ending));
}

std::vector<fs::path> FrameFiles::existing(std::uint64_t from) const {
    std::vector<fs::path> files;
    std::error_code absent;
    const auto has = [&](std::uint64_t number) { return is_regular_file(at(number), absent); };
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, absent)) {
        const std::string name = utf8(entry.path().filename());
        if (name.size() != prefix.size() + kDigits + ending.size()) continue;
        std::uint64_t number = 0;
        std::from_chars(&name[prefix.size()], &name[prefix.size() + kDigits], number);
        if (number >= from && at(number).filename() == entry.path().filename() && has(number)) {
            files.push_back(at(number));
        }
    }
    for (std::uint64_t number = kFirstLongNumber; has(number - 1) && has(number); ++number) {
        if (number >= from) files.push_back(at(number));
    }
    return files;
}

void FrameFiles::removeFrom(std::uint64_t number) const {
    for (const fs::path& file : existing(number)) {
        std::error_code error;
        remove(file, error);
        if (error) throw RunFailure(fmt::format("cannot remove {}: {}", utf8(file), error.message()));
    }
}

}  // namespace weft
