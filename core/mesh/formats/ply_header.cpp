#include "core/mesh/formats/ply_header.hpp"

#include <fmt/core.h>

#include <initializer_list>

namespace weft::formats {
namespace {

using Kind = PlyElement::Kind;

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> names) {
    return std::any_of(names.begin(), names.end(),
                       [word](std::string_view name) { return isWord(word, name); });
}

Scalar typeNamed(std::string_view name, const TextScanner& scanner) {
    if (isAnyOf(name, {"char", "int8"})) return Scalar::Int8;
    if (isAnyOf(name, {"uchar", "uint8"})) return Scalar::Uint8;
    if (isAnyOf(name, {"short", "int16"})) return Scalar::Int16;
    if (isAnyOf(name, {"ushort", "uint16"})) return Scalar::Uint16;
    if (isAnyOf(name, {"int", "int32"})) return Scalar::Int32;
    if (isAnyOf(name, {"uint", "uint32"})) return Scalar::Uint32;
    if (isAnyOf(name, {"int64"})) return Scalar::Int64;
    if (isAnyOf(name, {"uint64"})) return Scalar::Uint64;
    if (isAnyOf(name, {"float", "float32"})) return Scalar::Float32;
    if (isAnyOf(name, {"double", "float64"})) return Scalar::Float64;
    scanner.failExpecting("a type such as float or int", name);
}

PlyRole roleOf(std::string_view name, bool isList, Kind element) {
    if (element == Kind::Vertex && !isList) {
        if (isWord(name, "x")) return PlyRole::X;
        if (isWord(name, "y")) return PlyRole::Y;
        if (isWord(name, "z")) return PlyRole::Z;
        if (isAnyOf(name, {"u", "s", "texture_u", "texture_s"})) return PlyRole::U;
        if (isAnyOf(name, {"v", "t", "texture_v", "texture_t"})) return PlyRole::V;
    } else if ((element == Kind::Face || element == Kind::Strips) && isList) {
        if (isAnyOf(name, {"vertex_indices", "vertex_index"})) return PlyRole::Corners;
        if (isAnyOf(name, {"texcoord", "texcoords"})) return PlyRole::CornerTexture;
    }
    return PlyRole::Other;
}

std::optional<std::endian> readByteOrder(TextScanner& scanner) {
    const std::string_view format = scanner.word();
    if (isWord(format, "ascii")) return std::nullopt;
    if (isWord(format, "binary_little_endian")) return std::endian::little;
    if (isWord(format, "binary_big_endian")) return std::endian::big;
    scanner.failExpecting("ascii, binary_little_endian or binary_big_endian", format);
}

PlyElement readElement(TextScanner& scanner) {
    PlyElement element{.name = scanner.word()};
    if (isWord(element.name, "vertex")) element.kind = Kind::Vertex;
    if (isWord(element.name, "face")) element.kind = Kind::Face;
    if (isWord(element.name, "tristrips")) element.kind = Kind::Strips;
    const std::int64_t count = scanner.integer("the element's count");
    if (count < 0) scanner.fail("an element's count is negative");
    element.count = static_cast<std::size_t>(count);
    return element;
}

PlyProperty readProperty(TextScanner& scanner, Kind element) {
    PlyProperty property;
    std::string_view type = scanner.word();
    if (isWord(type, "list")) {
        property.isList = true;
        property.lengthType = typeNamed(scanner.word(), scanner);
        type = scanner.word();
    }
    property.type = typeNamed(type, scanner);
    property.role = roleOf(scanner.word(), property.isList, element);
    return property;
}

void check(const PlyElement& element, bool binary, const TextScanner& scanner) {
    if (element.count == 0) return;
    if (element.kind == Kind::Vertex &&
        !(element.has(PlyRole::X) && element.has(PlyRole::Y) && element.has(PlyRole::Z))) {
        scanner.fail("the header gives vertices no x, y and z");
    }
    if ((element.kind == Kind::Face || element.kind == Kind::Strips) && !element.has(PlyRole::Corners)) {
        scanner.fail("the header gives faces no list named vertex_indices");
    }
    std::size_t leastBytes = 0;
    for (const PlyProperty& property : element.properties) {
        leastBytes += binary ? sizeOf(property.isList ? property.lengthType : property.type) : 2;
    }
    if (leastBytes > 0 && element.count > scanner.remainingBytes() / leastBytes) {
        scanner.fail(fmt::format("the file is cut short: it cannot hold {} of the element {}", element.count,
                                 shown(element.name)));
    }
}

}  // namespace

bool PlyElement::has(PlyRole role) const {
    return std::any_of(properties.begin(), properties.end(),
                       [role](const PlyProperty& property) { return property.role == role; });
}

PlyHeader readPlyHeader(TextScanner& scanner) {
    if (!scanner.nextLine() || !isWord(scanner.word(), "ply"))
        scanner.fail("a PLY file must start with \"ply\"");
    PlyHeader header;
    while (true) {
        if (!scanner.nextLine()) scanner.failExpecting("end_header", {});
        // Any other line is a comment, whether or not it says so.
        const std::string_view keyword = scanner.word();
        if (isWord(keyword, "end_header")) break;
        if (isWord(keyword, "format")) header.byteOrder = readByteOrder(scanner);
        if (isWord(keyword, "element")) header.elements.push_back(readElement(scanner));
        if (isWord(keyword, "property")) {
            if (header.elements.empty()) scanner.fail("a property comes before any element");
            header.elements.back().properties.push_back(readProperty(scanner, header.elements.back().kind));
        }
    }
    for (const PlyElement& element : header.elements) {
        check(element, header.byteOrder.has_value(), scanner);
        if (element.kind != Kind::Vertex) continue;
        if (header.vertices > 0) scanner.fail("the header declares vertices twice");
        header.vertices = element.count;
    }
    return header;
}

}  // namespace weft::formats
