#pragma once

#include "core/data/npy.hpp"

// The Python dictionary at the start of a .npy file, for plain and for structured arrays.

namespace weft::npy {

struct Field {
    std::string name;
    std::string type;
};

struct Header {
    NpyHeader array;  ///< its type is empty if the array is structured
    std::vector<Field> fields;
};

std::vector<Field> fieldsOf(const Table& table);

/// Its length does not depend on `rows`.
std::string headerBytes(const std::vector<Field>& fields, std::uint64_t rows);

/// Throws BadInput.
Header readHeader(std::string_view start);

}  // namespace weft::npy
