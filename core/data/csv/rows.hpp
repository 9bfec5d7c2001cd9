#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/csv/cell.hpp"

namespace weft::csv {

inline constexpr char kSpaces = ' ';  ///< as a separator: any run of spaces and tabs
inline constexpr char kNoSeparator = '\n';

struct Row {
    std::string_view text;
    std::span<const Cell> cells;  ///< up to the last that is not empty
    std::uint32_t width = 0;      ///< in cells, with the empty ones at its end
    std::uint32_t line = 0;       ///< where it starts, from 1
    bool afterBlank = false;

    [[nodiscard]] Cell operator[](std::size_t column) const {
        return column < cells.size() ? cells[column] : Cell{};
    }
    [[nodiscard]] std::size_t filledCount() const;
    /// The length of the #, % or // that makes it look like a comment, or 0.
    [[nodiscard]] std::size_t commentMark() const;
};

/// The rows that are not blank, as views of the text.
class Rows {
public:
    /// Throws BadInput past the limits on columns and cells.
    Rows(std::string_view text, char separator,
         std::size_t mostRows = std::numeric_limits<std::size_t>::max());
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;

    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] const std::vector<Row>& all() const { return rows_; }

private:
    char separator_;
    std::vector<Cell> cells_;
    std::vector<Row> rows_;
};

/// The start of `text` in quotes, on one line, for a message.
std::string excerpt(std::string_view text);

}  // namespace weft::csv
