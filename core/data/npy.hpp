#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/table.hpp"

// NumPy's file format.

namespace weft {

/// What comes before the values of a plain array in C order.
struct NpyHeader {
    std::string type;  ///< as NumPy writes it: "<f8", "<u4"
    std::vector<std::uint64_t> shape;
    std::size_t length = 0;  ///< bytes
};

/// Its length does not depend on the numbers in `shape`, so a writer that streams can fill them in last.
std::string npyHeaderBytes(std::string_view type, const std::vector<std::uint64_t>& shape);
/// `start` holds at least the header. Throws BadInput.
NpyHeader readNpyHeader(std::string_view start);

/// A structured array, with a field named after each column.
std::string npyBytes(const Table& table);
/// Reads what `npyBytes` writes, which has no units. Throws BadInput.
std::vector<Column> readNpyColumns(std::string_view bytes);

}  // namespace weft
