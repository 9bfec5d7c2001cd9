#include <fmt/core.h>

#include <utility>

#include "core/io/read_file.hpp"
#include "core/mesh/formats/mesh_builder.hpp"
#include "core/mesh/formats/ply_header.hpp"
#include "core/mesh/formats/readers.hpp"

namespace weft::formats {
namespace {

/// The numbers after the header, in text or binary.
class PlyValues {
public:
    PlyValues(TextScanner& scanner, std::optional<std::endian> byteOrder)
        : scanner_(scanner),
          binary_(byteOrder.has_value()),
          byteOrder_(byteOrder.value_or(std::endian::native)),
          bytes_(binary_ ? scanner.afterLine() : std::string_view()) {}

    void startRecord(const PlyElement& element, std::size_t number) {
        element_ = &element;
        record_ = number;
        if (!binary_ && !scanner_.nextLine()) fail("the file is cut short");
    }

    double next(Scalar type) {
        return binary_ ? loadScalar(take(type), type, byteOrder_) : scanner_.number("a number");
    }

    /// Unparsed, so that a normal or colour may be NaN in any spelling.
    void skip(Scalar type) {
        if (binary_) {
            take(type);
        } else if (scanner_.word().empty()) {
            scanner_.failExpecting("another number", {});
        }
    }

    std::int64_t nextInteger(Scalar type) {
        const double value = next(type);
        if (!(std::abs(value) < 1e18) || value != static_cast<double>(static_cast<std::int64_t>(value))) {
            fail(fmt::format("expected a whole number but found {}", value));
        }
        return static_cast<std::int64_t>(value);
    }

    void finish() {
        if (!binary_ && scanner_.nextLine() && parseNumber(scanner_.word())) {
            scanner_.fail("the file has more lines than its header declares");
        }
    }

    std::size_t line() const { return binary_ ? 0 : scanner_.line(); }

    [[noreturn]] void fail(const std::string& cause) const {
        throw FormatError(
            fmt::format("{} (at {} {} of {})", cause, shown(element_->name), record_, element_->count),
            line());
    }

private:
    const char* take(Scalar type) {
        if (bytes_.size() < sizeOf(type)) fail("the file is cut short");
        const char* at = bytes_.data();
        bytes_.remove_prefix(sizeOf(type));
        return at;
    }

    TextScanner& scanner_;
    bool binary_;
    std::endian byteOrder_;
    std::string_view bytes_;
    const PlyElement* element_ = nullptr;
    std::size_t record_ = 0;
};

class PlyReader {
public:
    explicit PlyReader(TextScanner& scanner)
        : header_(readPlyHeader(scanner)), values_(scanner, header_.byteOrder) {}

    Mesh read() && {
        mesh_.positions.reserve(header_.vertices);
        for (const PlyElement& element : header_.elements) {
            if (!element.properties.empty()) readElement(element);
        }
        values_.finish();
        return std::move(mesh_).finish();
    }

private:
    using Kind = PlyElement::Kind;
    static constexpr std::uint32_t kRestart = UINT32_MAX;  ///< the -1 between two strips

    void readElement(const PlyElement& element) {
        const bool textured = element.has(PlyRole::U) && element.has(PlyRole::V);
        for (std::size_t record = 0; record < element.count; ++record) {
            values_.startRecord(element, record);
            corners_.clear();
            cornerTexture_.clear();
            for (const PlyProperty& property : element.properties) readProperty(property, element.kind);
            if (element.kind == Kind::Vertex) addVertex(textured);
            if (element.kind == Kind::Face) mesh_.addFace(corners_, cornerTexture_, values_.line());
            if (element.kind == Kind::Strips) addStrips();
        }
    }

    void readProperty(const PlyProperty& property, Kind kind) {
        const std::int64_t length = property.isList ? values_.nextInteger(property.lengthType) : 1;
        if (length < 0) values_.fail("a list has a negative length");
        if (property.role == PlyRole::Other) {
            for (std::int64_t i = 0; i < length; ++i) values_.skip(property.type);
        } else if (property.role == PlyRole::Corners) {
            for (std::int64_t i = 0; i < length; ++i) corners_.push_back(readCorner(property.type, kind));
        } else if (property.role == PlyRole::CornerTexture) {
            for (std::int64_t i = 0; i < length / 2; ++i) {
                const double u = values_.next(property.type);
                cornerTexture_.push_back(texturePoint(u, values_.next(property.type)));
            }
            if (length % 2 != 0) values_.skip(property.type);
        } else {
            vertex_[static_cast<std::size_t>(property.role)] = values_.next(property.type);
        }
    }

    std::uint32_t readCorner(Scalar type, Kind kind) {
        const std::int64_t index = values_.nextInteger(type);
        if (kind == Kind::Strips && index == -1) return kRestart;
        if (index < 0 || std::cmp_greater_equal(index, header_.vertices)) {
            values_.fail(missingVertex(index, header_.vertices, 0));
        }
        return static_cast<std::uint32_t>(index);
    }

    void addVertex(bool textured) {
        const auto [x, y, z, u, v] = vertex_;
        if (!isUsable({x, y, z})) values_.fail(std::string("a vertex ") + kUnusablePosition);
        mesh_.positions.push_back({x, y, z});
        if (textured) mesh_.vertexTexture.push_back(texturePoint(u, v));
    }

    void addStrips() {
        const std::span<const std::uint32_t> all = corners_;
        for (std::size_t first = 0, end = 0; first < all.size(); first = ++end) {
            while (end < all.size() && all[end] != kRestart) ++end;
            for (const Triangle& triangle : stripTriangles(all.subspan(first, end - first)))
                mesh_.addFace(triangle);
        }
    }

    PlyHeader header_;
    PlyValues values_;
    MeshBuilder mesh_;
    std::array<double, 5> vertex_{};  ///< [role]
    std::vector<std::uint32_t> corners_;
    std::vector<TexturePoint> cornerTexture_;
};

}  // namespace

Mesh readPly(std::string bytes, const std::filesystem::path& /*file*/) {
    const std::string text = decodeText(std::move(bytes));
    TextScanner scanner(text);
    return PlyReader(scanner).read();
}

}  // namespace weft::formats
