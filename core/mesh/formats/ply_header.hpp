#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/mesh/formats/scalar.hpp"
#include "core/mesh/formats/text_scanner.hpp"

namespace weft::formats {

/// What a property means to a mesh. Those up to V are single numbers of a vertex; the next two are lists of a
/// face.
enum class PlyRole { X, Y, Z, U, V, Corners, CornerTexture, Other };

struct PlyProperty {
    PlyRole role = PlyRole::Other;
    Scalar type = Scalar::Float32;
    bool isList = false;
    Scalar lengthType = Scalar::Uint8;
};

struct PlyElement {
    enum class Kind { Vertex, Face, Strips, Other };

    std::string_view name;
    Kind kind = Kind::Other;
    std::size_t count = 0;
    std::vector<PlyProperty> properties;

    bool has(PlyRole role) const;
};

struct PlyHeader {
    std::optional<std::endian> byteOrder;  ///< none for text
    std::vector<PlyElement> elements;
    std::size_t vertices = 0;
};

/// Leaves the scanner on the end_header line. The counts are known to fit in what follows.
PlyHeader readPlyHeader(TextScanner& scanner);

}  // namespace weft::formats
