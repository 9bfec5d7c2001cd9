#include <fmt/core.h>

#include <utility>

#include "core/io/read_file.hpp"
#include "core/mesh/formats/mesh_builder.hpp"
#include "core/mesh/formats/readers.hpp"
#include "core/mesh/formats/text_scanner.hpp"

namespace weft::formats {
namespace {

/// From the first word, [ST][C][N][4][n]OFF, which may be absent, and the counts after it.
struct OffHeader {
    bool textured = false;
    bool homogeneous = false;
    std::int64_t vertices = 0;
    std::int64_t faces = 0;
};

/// The next count, on this line or the next. `word` is one that was already read, or empty.
std::int64_t readCount(TextScanner& scanner, std::string_view word, std::string_view what) {
    if (word.empty()) word = scanner.word();
    if (word.empty() && scanner.nextLine()) word = scanner.word();
    if (isWord(word, "binary"))
        scanner.fail("binary OFF is not supported; save the mesh as text OFF, or as PLY");
    const std::int64_t count = parseInteger(word).value_or(-1);
    if (count < 0) scanner.failExpecting(what, word);
    return count;
}

OffHeader readHeader(TextScanner& scanner) {
    if (!scanner.nextLine()) scanner.failExpecting("OFF", {});
    OffHeader header;
    std::string_view word = scanner.word();
    const std::size_t name = std::min(word.find("OFF"), word.find("off"));
    if (name != std::string_view::npos) {
        const std::string_view prefix = word.substr(0, name);
        header.textured = prefix.starts_with("ST");
        header.homogeneous = prefix.find('4') != std::string_view::npos;
        word.remove_prefix(name + 3);  // some collections run the first count into the name
        if (prefix.ends_with('n') && readCount(scanner, std::exchange(word, {}), "the dimension") != 3) {
            scanner.fail("the vertices must have three dimensions");
        }
    }
    header.vertices = readCount(scanner, word, "the number of vertices after OFF");
    header.faces = readCount(scanner, {}, "the number of faces");
    if (std::cmp_greater(std::max(header.vertices, header.faces), scanner.remainingBytes())) {
        scanner.fail(fmt::format("the file is cut short: it cannot hold {} vertices and {} faces",
                                 header.vertices, header.faces));
    }
    return header;
}

void startRecord(TextScanner& scanner, std::int64_t done, std::int64_t count, const char* what) {
    if (!scanner.nextLine())
        scanner.fail(fmt::format("the file is cut short after {} of {} {}", done, count, what));
}

void readVertex(TextScanner& scanner, const OffHeader& header, MeshBuilder& mesh) {
    Point position = scanner.position();
    if (header.homogeneous) {
        const double weight = scanner.number("a fourth coordinate");
        for (double& coordinate : position) coordinate /= weight;
        if (!isUsable(position)) scanner.fail(std::string("this vertex ") + kUnusablePosition);
    }
    mesh.positions.push_back(position);
    if (!header.textured) return;
    // The texture point ends the line, after any normal and colour.
    double u = 0;
    double v = 0;
    for (std::string_view word = scanner.word(); !word.empty(); word = scanner.word()) {
        u = std::exchange(v, parseNumber(word).value_or(0));
    }
    mesh.vertexTexture.push_back(texturePoint(u, v));
}

void readFace(TextScanner& scanner, std::size_t vertices, std::vector<std::uint32_t>& face) {
    face.clear();
    const std::int64_t corners = scanner.integer("a face's number of corners");
    if (corners < 0) scanner.fail("a face has a negative number of corners");
    for (std::int64_t corner = 0; corner < corners; ++corner) {
        const std::int64_t index = scanner.integer("a vertex number");
        if (index < 0 || std::cmp_greater_equal(index, vertices))
            scanner.fail(missingVertex(index, vertices, 0));
        face.push_back(static_cast<std::uint32_t>(index));
    }
}

}  // namespace

Mesh readOff(std::string bytes, const std::filesystem::path& /*file*/) {
    const std::string text = decodeText(std::move(bytes));
    TextScanner scanner(text);
    const OffHeader header = readHeader(scanner);
    MeshBuilder mesh;
    for (std::int64_t i = 0; i < header.vertices; ++i) {
        startRecord(scanner, i, header.vertices, "vertices");
        readVertex(scanner, header, mesh);
    }
    std::vector<std::uint32_t> face;
    for (std::int64_t i = 0; i < header.faces; ++i) {
        startRecord(scanner, i, header.faces, "faces");
        readFace(scanner, mesh.positions.size(), face);
        mesh.addFace(face, {}, scanner.line());
    }
    // A list of edges may follow, but its lines are shorter than a face's.
    if (scanner.nextLine() && parseInteger(scanner.word()).value_or(0) >= 3 && !scanner.word().empty() &&
        !scanner.word().empty() && !scanner.word().empty()) {
        scanner.fail(
            fmt::format("the file has more faces than the {} that its header declares", header.faces));
    }
    return std::move(mesh).finish();
}

}  // namespace weft::formats
