#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/data/csv.hpp"
#include "core/sort/recipe.hpp"

namespace weft::sort {

/// Keys whose number is known before they take up memory.
struct KeySource {
    KeyType type = KeyType::U64;
    std::uint64_t count = 0;
    /// Fills in the next keys. Throws BadInput.
    std::function<void(std::span<std::uint64_t>)> read;
    std::vector<std::string> notes;  ///< what was skipped or assumed
};

struct KeyFile {
    std::filesystem::path path;
    std::optional<KeyType> type;        ///< needed for raw keys; otherwise found from the file
    std::optional<std::size_t> column;  ///< from 1; any text is a table if this is given
    DecimalMark mark = DecimalMark::Detect;
};

KeySource generatedKeys(const Recipe& recipe);

/// Goes by the extension: .npy; .csv and .tsv; .bin and .raw; anything else is text. Throws BadInput.
KeySource keysOf(const KeyFile& file);

}  // namespace weft::sort
