#include "core/mesh/numbered_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <tuple>

#include "core/io/errors.hpp"
#include "core/io/paths.hpp"

namespace weft {
namespace {

using std::filesystem::path;

constexpr std::string_view kDigits = "0123456789";

struct Numbered {
    std::uint64_t number;
    std::string name;

    bool operator<(const Numbered& other) const {
        return std::tie(number, name) < std::tie(other.number, other.name);
    }
};

/// The extension may be in any case, as it may for readMesh.
std::string comparable(const std::string& name) {
    std::string text = name;
    for (std::size_t index = text.rfind('.'); index < text.size(); ++index) {
        if (text[index] >= 'A' && text[index] <= 'Z') text[index] += 'a' - 'A';
    }
    return text;
}

std::vector<std::string> namesIn(const path& folder) {
    std::vector<std::string> names;
    try {
        for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder)) {
            names.push_back(utf8(entry.path().filename()));
        }
    } catch (const std::filesystem::filesystem_error& error) {
        throw BadInput(fmt::format("cannot list the folder {}: {}", utf8(folder), error.code().message()));
    }
    return names;
}

std::optional<std::uint64_t> numberBetween(std::string_view name, std::string_view before,
                                           std::string_view after) {
    if (!name.starts_with(before)) return std::nullopt;
    name.remove_prefix(before.size());
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (error != std::errc() || name.substr(end - name.data()) != after) return std::nullopt;
    return number;
}

/// The frame's number is the last in the name that varies: "walk_0012_v2.obj" may have others.
std::vector<Numbered> siblingsOf(const path& file) {
    const std::vector<std::string> names = namesIn(file.parent_path());
    const std::string own = comparable(utf8(file.filename()));
    std::string_view before = std::string_view(own).substr(0, own.rfind('.'));
    while (const std::size_t end = before.find_last_of(kDigits) + 1) {
        before = before.substr(0, before.find_last_not_of(kDigits, end - 1) + 1);
        std::vector<Numbered> siblings;
        for (const std::string& name : names) {
            if (const auto number =
                    numberBetween(comparable(name), before, std::string_view(own).substr(end))) {
                siblings.push_back({*number, name});
            }
        }
        if (siblings.size() > 1) return siblings;
    }
    return {};
}

std::string describeGap(const std::vector<Numbered>& files) {
    const auto stepTo = [&](std::size_t index) { return files[index].number - files[index - 1].number; };
    std::uint64_t step = UINT64_MAX;
    for (std::size_t index = 1; index < files.size(); ++index) step = std::min(step, stepTo(index));
    for (std::size_t index = 1; index < files.size(); ++index) {
        if (stepTo(index) == step) continue;
        return fmt::format("the numbers skip from {} to {}", files[index - 1].name, files[index].name);
    }
    return "";
}

}  // namespace

NumberedFiles findNumberedFiles(const path& anyOne) {
    std::error_code error;
    if (!is_regular_file(anyOne, error)) {
        throw BadInput(fmt::format("{} is not a file; name any one of the numbered files", utf8(anyOne)));
    }
    std::vector<Numbered> siblings = siblingsOf(anyOne);
    if (siblings.empty()) {
        throw BadInput(fmt::format(
            "{} is not one of a sequence: no other file in its folder has the same name but for a number",
            utf8(anyOne)));
    }
    std::sort(siblings.begin(), siblings.end());
    NumberedFiles found;
    for (std::size_t index = 0; index < siblings.size(); ++index) {
        found.files.push_back(anyOne.parent_path() / pathFromUtf8(siblings[index].name));
        if (index == 0 || siblings[index].number != siblings[index - 1].number) continue;
        throw BadInput(fmt::format("{} and {} have the same number; move one of them away",
                                   utf8(found.files.back()), siblings[index - 1].name));
    }
    found.gap = describeGap(siblings);
    return found;
}

}  // namespace weft
