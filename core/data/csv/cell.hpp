#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// What the text of one cell means.

namespace weft::csv {

enum class CellKind : std::uint8_t { Empty, Missing, Number, Text };

/// The decimal mark under which a number makes sense.
enum class Reading : std::uint8_t {
    Any,  ///< it has neither a point nor a comma
    Point,
    Comma,
    Either,  ///< as 1,250 does, with two different values
};

/// A view of the file's text. Small, because a file has millions.
struct Cell {
    const char* start = nullptr;
    std::uint32_t size = 0;
    CellKind kind = CellKind::Empty;
    Reading reading = Reading::Any;
    bool quoted = false;

    /// Without the quotes around it; those inside are still doubled.
    [[nodiscard]] std::string_view raw() const { return {start, size}; }
    /// As its writer meant it.
    [[nodiscard]] std::string text() const;
};

Cell makeCell(std::string_view raw, bool quoted = false);

/// A number respelt for from_chars.
struct Numeral {
    std::array<char, 96> letters;
    std::size_t size = 0;
    std::string unit;  ///< what follows it in the cell: "%", "mm"

    [[nodiscard]] std::string_view text() const { return {letters.data(), size}; }
};

/// Nothing unless `text` is a number with this decimal mark. The other mark may group thousands.
std::optional<Numeral> readNumeral(std::string_view text, char decimalMark);

/// True if a spreadsheet or `readCsv` would take `text` for a formula, a number or a gap. Such text is
/// written after an apostrophe, which `Cell::text` takes off again.
bool needsApostrophe(std::string_view text);

}  // namespace weft::csv
