#include <utility>

#include "core/io/read_file.hpp"
#include "core/mesh/formats/mesh_builder.hpp"
#include "core/mesh/formats/readers.hpp"
#include "core/mesh/formats/text_scanner.hpp"

namespace weft::formats {
namespace {

/// "v1.5", or a no-break space after the "v". Ignoring the line as unknown would renumber the later vertices.
bool isDamagedStatement(std::string_view keyword) {
    if (keyword.size() < 2 || (keyword[0] != 'v' && keyword[0] != 'f')) return false;
    const auto second = static_cast<unsigned char>(keyword[1]);
    return second < 'A' || second > 'z';
}

class ObjReader {
public:
    explicit ObjReader(std::string_view text) : text_(text), scanner_(text) {}

    Mesh read() && {
        while (scanner_.nextLine()) readStatement(scanner_.word());
        for (const auto& [index, line] : earlyUses_) {
            if (std::cmp_greater(index, mesh_.positions.size())) {
                throw FormatError(missingVertex(index, mesh_.positions.size(), 1), line);
            }
        }
        return std::move(mesh_).finish();
    }

private:
    void readStatement(std::string_view keyword) {
        if (isWord(keyword, "v")) {
            mesh_.positions.push_back(scanner_.position());
        } else if (isWord(keyword, "f") || isWord(keyword, "fo")) {
            readFace();
        } else if (isWord(keyword, "vt")) {
            texture_.push_back(readTexturePoint(scanner_));
        } else if (isDamagedStatement(keyword)) {
            scanner_.failExpecting("an ordinary space after the first letter", keyword);
        }
    }

    static TexturePoint readTexturePoint(TextScanner& scanner) {
        const double u = parseNumber(scanner.word()).value_or(0);
        return texturePoint(u, parseNumber(scanner.word()).value_or(0));
    }

    /// Each corner is v, v/vt, v//vn or v/vt/vn.
    void readFace() {
        faceVertices_.clear();
        faceTexture_.clear();
        for (std::string_view corner = scanner_.word(); !corner.empty(); corner = scanner_.word()) {
            const std::size_t slash = corner.find('/');
            faceVertices_.push_back(vertexNamed(corner.substr(0, slash)));
            if (slash == std::string_view::npos) continue;
            const std::string_view rest = corner.substr(slash + 1);
            addTexturePoint(parseInteger(rest.substr(0, rest.find('/'))).value_or(0));
        }
        // Old exporters write loose edges as faces, but they end the line.
        if (faceVertices_.size() < 3 && scanner_.remainingBytes() == 0) {
            scanner_.failExpecting("a face of at least three vertices", {});
        }
        mesh_.addFace(faceVertices_, faceTexture_, scanner_.line());
    }

    std::uint32_t vertexNamed(std::string_view name) {
        const std::optional<std::int64_t> parsed = parseInteger(name);
        if (!parsed) scanner_.fail("expected a vertex number but found " + shown(name));
        const std::int64_t index = *parsed;
        const auto known = static_cast<std::int64_t>(mesh_.positions.size());
        if (index == 0) scanner_.fail("a face names vertex 0, but OBJ numbers vertices from 1");
        if (index < -known) {
            scanner_.fail("a face names vertex " + std::to_string(index) + ", but only " +
                          std::to_string(known) + " come before it");
        }
        if (index > known && (earlyUses_.empty() || index > earlyUses_.back().first)) {
            earlyUses_.emplace_back(index, scanner_.line());
        }
        return static_cast<std::uint32_t>(index < 0 ? known + index : index - 1);
    }

    /// Exporters often name texture points that they do not write; such a face simply has none.
    void addTexturePoint(std::int64_t index) {
        if (index == 0) return;
        const auto known = static_cast<std::int64_t>(texture_.size());
        const std::vector<TexturePoint>& points = index > known ? wholeTexture() : texture_;
        const std::int64_t at = index < 0 ? known + index : index - 1;
        if (at >= 0 && std::cmp_less(at, points.size())) faceTexture_.push_back(points[at]);
    }

    /// Every texture point in the file, for the rare one that lists them after its faces.
    const std::vector<TexturePoint>& wholeTexture() {
        if (!std::exchange(lookedAhead_, true)) {
            for (TextScanner ahead(text_); ahead.nextLine();) {
                if (isWord(ahead.word(), "vt")) wholeTexture_.push_back(readTexturePoint(ahead));
            }
        }
        return wholeTexture_;
    }

    std::string_view text_;
    TextScanner scanner_;
    MeshBuilder mesh_;
    std::vector<TexturePoint> texture_;
    std::vector<TexturePoint> wholeTexture_;
    bool lookedAhead_ = false;
    std::vector<std::uint32_t> faceVertices_;
    std::vector<TexturePoint> faceTexture_;
    /// Vertex numbers used before they were defined, ascending, each with its line.
    std::vector<std::pair<std::int64_t, std::size_t>> earlyUses_;
};

}  // namespace

Mesh readObj(std::string bytes, const std::filesystem::path& /*file*/) {
    const std::string text = decodeText(std::move(bytes));
    return ObjReader(text).read();
}

}  // namespace weft::formats
