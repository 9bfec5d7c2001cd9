#include "core/export/frame_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/data/bytes.hpp"
#include "core/experiment/point_arithmetic.hpp"
#include "core/export/texture_seams.hpp"
#include "core/io/errors.hpp"

namespace weft {
namespace {

using namespace point_arithmetic;

constexpr std::size_t kBlockBytes = std::size_t{1} << 18;
constexpr std::size_t kStlTitleBytes = 80;
/// Nine decimals. Counting whole nanometres is several times faster than printing a double.
constexpr std::uint64_t kNanometresPerMetre = 1'000'000'000;
constexpr double kFarthestInNanometres = 1e9;  // metres

/// Writes `count` records in blocks. `append(block, index)` adds one.
template <typename Append>
void writeRecords(AtomicFile& file, std::size_t count, Append append) {
    std::string block;
    for (std::size_t index = 0; index < count; ++index) {
        append(block, index);
        if (block.size() < kBlockBytes) continue;
        file.write(block);
        block.clear();
    }
    file.write(block);
}

template <typename Number>
void appendNumber(std::string& text, Number value) {
    std::array<char, 32> digits;
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr - digits.data());
}

void appendCoordinate(std::string& text, double metres) {
    if (!(std::abs(metres) < kFarthestInNanometres)) return appendNumber(text, metres);
    const auto nanometres = static_cast<std::uint64_t>(std::llround(std::abs(metres) * kNanometresPerMetre));
    if (metres < 0 && nanometres != 0) text += '-';
    appendNumber(text, nanometres / kNanometresPerMetre);
    const std::uint64_t fraction = nanometres % kNanometresPerMetre;
    if (fraction == 0) return;
    // A leading 1 keeps the fraction's zeros; the decimal point then takes its place.
    const std::size_t point = text.size();
    appendNumber(text, static_cast<std::uint32_t>(kNanometresPerMetre + fraction));
    text[point] = '.';
    while (text.back() == '0') text.pop_back();
}

void appendObjVertex(std::string& text, const Point& position) {
    text += 'v';
    for (const double coordinate : position) appendCoordinate(text += ' ', coordinate);
    text += '\n';
}

std::string objFaces(const Scene& scene, const SeamlessMesh& seamless) {
    std::string text;
    for (const auto& [u, v] : seamless.texture) {
        appendNumber(text += "vt ", u);
        appendNumber(text += ' ', v);
        text += '\n';
    }
    for (std::size_t triangle = 0; triangle < scene.triangles.size(); ++triangle) {
        text += 'f';
        for (std::size_t corner = 0; corner < 3; ++corner) {
            appendNumber(text += ' ', scene.triangles[triangle][corner] + 1);
            if (!seamless.texture.empty())
                appendNumber(text += '/', seamless.triangles[triangle][corner] + 1);
        }
        text += '\n';
    }
    return text;
}

std::string plyWord(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter <= ' ' || letter > '~'; }, '_');
    return text;
}

/// Readers agree on s and t at the vertices. A seam also needs the list on the faces, which fewer read.
std::string plyHeader(const Scene& scene, bool hasSeams) {
    std::string text = "ply\nformat binary_little_endian 1.0\n";
    for (const Quantity& field : scene.fields) {
        if (!field.unit.empty())
            text += fmt::format("comment {} in {}\n", plyWord(field.name), plyWord(field.unit));
    }
    text += fmt::format("element vertex {}\nproperty double x\nproperty double y\nproperty double z\n",
                        scene.vertexCount);
    if (!scene.texturePoints.empty()) text += "property float s\nproperty float t\n";
    for (const Quantity& field : scene.fields)
        text += fmt::format("property float {}\n", plyWord(field.name));
    text += fmt::format("element face {}\nproperty list uchar int vertex_indices\n", scene.triangles.size());
    if (hasSeams) text += "property list uchar float texcoord\n";
    return text + "end_header\n";
}

std::string plyFaces(const Scene& scene, bool hasSeams) {
    std::string bytes;
    for (std::size_t triangle = 0; triangle < scene.triangles.size(); ++triangle) {
        (bytes += '\3') += bytesOf(scene.triangles[triangle]);
        if (hasSeams) (bytes += '\6') += bytesOf(scene.texturePoints[triangle]);
    }
    return bytes;
}

std::string stlHeader(const Scene& scene) {
    std::string title = "Weft: metres, z up";
    title.resize(kStlTitleBytes, ' ');
    return title.append(bytesOf(static_cast<std::uint32_t>(scene.triangles.size())));
}

void appendStlFacet(std::string& bytes, const Point& a, const Point& b, const Point& c) {
    const Point across = cross(b - a, c - a);
    const double length = std::sqrt(dot(across, across));
    for (const Point& point : {length > 0 ? (1 / length) * across : Point{}, a, b, c}) {
        for (const double coordinate : point) bytes += bytesOf(static_cast<float>(coordinate));
    }
    bytes += bytesOf(std::uint16_t{0});
}

}  // namespace

std::optional<FrameFormat> frameFormatOf(std::string_view ending) {
    if (ending == ".obj") return FrameFormat::Obj;
    if (ending == ".ply") return FrameFormat::Ply;
    if (ending == ".stl") return FrameFormat::Stl;
    return std::nullopt;
}

void requireFit(const Frame& frame, const Scene& scene) {
    const auto isWhole = [&](const auto& values) { return values.size() == scene.vertexCount; };
    if (!isWhole(frame.positions) || frame.fields.size() != scene.fields.size() ||
        !std::all_of(frame.fields.begin(), frame.fields.end(), isWhole)) {
        throw RunFailure(fmt::format("frame {} does not fit its scene", frame.index));
    }
}

FrameWriter::FrameWriter(FrameFormat format, const Scene& scene) : format_(format), scene_(scene) {
    if (format == FrameFormat::Stl) {
        head_ = stlHeader(scene);
    } else if (format == FrameFormat::Obj) {
        tail_ = objFaces(scene, cutAtTextureSeams(scene));
    } else {
        texture_ = cutAtTextureSeams(scene).texture;
        const bool hasSeams = texture_.size() > scene.vertexCount;
        head_ = plyHeader(scene, hasSeams);
        tail_ = plyFaces(scene, hasSeams);
    }
}

void FrameWriter::write(const std::filesystem::path& file, const Frame& frame) const {
    AtomicFile writer(file);
    write(writer, frame);
    writer.commit();
}

void FrameWriter::write(AtomicFile& file, const Frame& frame) const {
    requireFit(frame, scene_);
    const std::vector<Point>& positions = frame.positions;
    file.write(head_);
    if (format_ == FrameFormat::Stl) {
        writeRecords(file, scene_.triangles.size(), [&](std::string& block, std::size_t triangle) {
            const auto& [a, b, c] = scene_.triangles[triangle];
            appendStlFacet(block, positions[a], positions[b], positions[c]);
        });
    } else if (format_ == FrameFormat::Obj) {
        writeRecords(file, positions.size(), [&](std::string& block, std::size_t vertex) {
            appendObjVertex(block, positions[vertex]);
        });
    } else {
        writeRecords(file, positions.size(), [&](std::string& block, std::size_t vertex) {
            block += bytesOf(positions[vertex]);
            if (!texture_.empty()) block += bytesOf(texture_[vertex]);
            for (const std::vector<float>& field : frame.fields) block += bytesOf(field[vertex]);
        });
    }
    file.write(tail_);
}

}  // namespace weft
