#include "core/mesh/write_mesh.hpp"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <vector>

#include "core/io/atomic_file.hpp"

namespace weft {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 18;
constexpr std::ptrdiff_t kLongestNumber = 32;
constexpr std::size_t kLongestRecord = 4 * kLongestNumber;
/// Nine decimals. Counting whole nanometres is several times faster than printing a double.
constexpr std::uint64_t kNanometresPerMetre = 1'000'000'000;
constexpr double kFarthestInNanometres = 1e9;  // metres

/// Writes one record for each item, in blocks. `put(at, item)` returns the end of what it wrote.
template <typename Item, typename Put>
void writeRecords(AtomicFile& file, std::span<const Item> items, Put put) {
    std::vector<char> block(kBlockBytes + kLongestRecord);
    char* end = block.data();
    for (const Item& item : items) {
        end = put(end, item);
        if (end >= block.data() + kBlockBytes) {
            file.write({block.data(), end});
            end = block.data();
        }
    }
    file.write({block.data(), end});
}

template <typename Number>
char* putNumber(char* at, Number value) {
    return std::to_chars(at, at + kLongestNumber, value).ptr;
}

char* putCoordinate(char* at, double metres) {
    if (!(std::abs(metres) < kFarthestInNanometres)) return putNumber(at, metres);
    const auto nanometres = static_cast<std::uint64_t>(std::llround(std::abs(metres) * kNanometresPerMetre));
    if (metres < 0 && nanometres != 0) *at++ = '-';
    at = putNumber(at, nanometres / kNanometresPerMetre);
    const std::uint64_t fraction = nanometres % kNanometresPerMetre;
    if (fraction == 0) return at;
    // A leading 1 keeps the fraction's zeros; the decimal point then takes its place.
    char* end = putNumber(at, static_cast<std::uint32_t>(kNanometresPerMetre + fraction));
    *at = '.';
    while (end[-1] == '0') --end;
    return end;
}

template <typename Bits>
char* putLittleEndian(char* at, Bits bits) {
    for (std::size_t byte = 0; byte < sizeof bits; ++byte) *at++ = static_cast<char>(bits >> (8 * byte));
    return at;
}

void writeObj(AtomicFile& file, std::span<const Point> positions, std::span<const Triangle> triangles) {
    writeRecords(file, positions, [](char* at, const Point& position) {
        *at++ = 'v';
        for (const double coordinate : position) {
            *at++ = ' ';
            at = putCoordinate(at, coordinate);
        }
        *at++ = '\n';
        return at;
    });
    writeRecords(file, triangles, [](char* at, const Triangle& triangle) {
        *at++ = 'f';
        for (const std::uint32_t vertex : triangle) {
            *at++ = ' ';
            at = putNumber(at, vertex + 1);
        }
        *at++ = '\n';
        return at;
    });
}

void writePly(AtomicFile& file, std::span<const Point> positions, std::span<const Triangle> triangles) {
    file.write(
        fmt::format("ply\nformat binary_little_endian 1.0\n"
                    "element vertex {}\nproperty double x\nproperty double y\nproperty double z\n"
                    "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
                    positions.size(), triangles.size()));
    writeRecords(file, positions, [](char* at, const Point& position) {
        for (const double coordinate : position)
            at = putLittleEndian(at, std::bit_cast<std::uint64_t>(coordinate));
        return at;
    });
    writeRecords(file, triangles, [](char* at, const Triangle& triangle) {
        *at++ = 3;
        for (const std::uint32_t vertex : triangle) at = putLittleEndian(at, vertex);
        return at;
    });
}

}  // namespace

void writeMesh(const std::filesystem::path& file, MeshFormat format, std::span<const Point> positions,
               std::span<const Triangle> triangles) {
    AtomicFile writer(file);
    if (format == MeshFormat::Obj) {
        writeObj(writer, positions, triangles);
    } else {
        writePly(writer, positions, triangles);
    }
    writer.commit();
}

}  // namespace weft
