#include "core/mesh/mesh_sequence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "core/io/errors.hpp"
#include "core/io/paths.hpp"
#include "core/mesh/distinct_points.hpp"
#include "core/mesh/read_mesh.hpp"
#include "core/mesh/weld.hpp"

namespace weft {
namespace {

using std::filesystem::path;
using Vertices = std::vector<std::uint32_t>;

/// A hash that adds up over triangles to one of their outline, since an edge walked both ways cancels.
std::uint64_t outlineOf(const Triangle& triangle) {
    std::uint64_t sum = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::uint64_t from = triangle[corner];
        const std::uint64_t to = triangle[(corner + 1) % 3];
        sum += scramble(from << 32 | to) - scramble(to << 32 | from);
    }
    return sum;
}

Vertices cornersOf(std::span<const Triangle> triangles) {
    Vertices corners;
    for (const Triangle& triangle : triangles)
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    std::sort(corners.begin(), corners.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    return corners;
}

/// How a polygon is cut into triangles depends on its shape, so the same faces are runs of triangles with the
/// same outline and corners. A run with more triangles than corners is no single polygon.
bool haveSameFaces(std::span<const Triangle> a, std::span<const Triangle> b) {
    for (std::size_t begin = 0, end = 0; begin < a.size(); begin = end) {
        std::uint64_t difference = 0;
        do {
            if (end == a.size()) return false;
            difference += outlineOf(a[end]) - outlineOf(b[end]);
            ++end;
        } while (difference != 0);
        if (end - begin == 1) continue;
        const Vertices corners = cornersOf(a.subspan(begin, end - begin));
        if (corners.size() < end - begin || corners != cornersOf(b.subspan(begin, end - begin))) return false;
    }
    return true;
}

void requireSameFaces(const Mesh& first, const path& firstFile, const Mesh& mesh, const path& file) {
    constexpr std::string_view kRule = "Every frame needs the same vertices and faces, in the same order.";
    if (mesh.positions.size() != first.positions.size() || mesh.triangles.size() != first.triangles.size()) {
        throw BadInput(fmt::format("{} has {} vertices and {} triangles, but {} has {} and {}. {}",
                                   utf8(file), mesh.positions.size(), mesh.triangles.size(),
                                   utf8(firstFile.filename()), first.positions.size(), first.triangles.size(),
                                   kRule));
    }
    if (!haveSameFaces(first.triangles, mesh.triangles)) {
        throw BadInput(
            fmt::format("{} has other faces than {}. {}", utf8(file), utf8(firstFile.filename()), kRule));
    }
}

void requireRoom(const std::vector<path>& files, std::size_t vertices, std::uint64_t mostBytes) {
    const std::uint64_t bytes = std::uint64_t{sizeof(Point)} * vertices * files.size();
    if (bytes <= mostBytes) return;
    throw BadInput(
        fmt::format("{}: {} frames of {} vertices take {} MiB, which is more than the limit of {} MiB. "
                    "Export fewer frames or a coarser mesh.",
                    utf8(files[0]), files.size(), vertices, (bytes >> 20) + 1, mostBytes >> 20));
}

/// Undoes the welds that do not hold in this frame: lips that touch at the start may part.
void keepCommonWelds(Vertices& weldedTo, const Mesh& frame) {
    Vertices here;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> parted;
    for (std::uint32_t vertex = 0; vertex < weldedTo.size(); ++vertex) {
        const std::uint32_t twin = weldedTo[vertex];
        if (twin == vertex) continue;
        if (here.empty()) here = weldVertices(frame);
        if (here[vertex] == here[twin]) continue;
        weldedTo[vertex] = parted.try_emplace({twin, here[vertex]}, vertex).first->second;
    }
}

std::vector<Triangle> distinctTriangles(const std::vector<Triangle>& triangles, const Vertices& weldedTo) {
    std::vector<std::pair<Triangle, std::uint32_t>> sorted;
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        Triangle corners = weldedCorners(triangles[index], weldedTo);
        std::sort(corners.begin(), corners.end());
        if (!isCollapsed(corners)) sorted.emplace_back(corners, index);
    }
    std::sort(sorted.begin(), sorted.end());
    std::vector<bool> kept(triangles.size());
    for (std::size_t index = 0; index < sorted.size(); ++index) {
        kept[sorted[index].second] = index == 0 || sorted[index].first != sorted[index - 1].first;
    }
    std::vector<Triangle> distinct;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        if (kept[index]) distinct.push_back(weldedCorners(triangles[index], weldedTo));
    }
    return distinct;
}

void dropUnusedVertices(MeshSequence& sequence) {
    const Vertices used = cornersOf(sequence.triangles);
    Vertices numberOf(sequence.frames[0].size());
    for (std::uint32_t number = 0; number < used.size(); ++number) numberOf[used[number]] = number;
    for (Triangle& triangle : sequence.triangles) triangle = weldedCorners(triangle, numberOf);
    for (std::vector<Point>& frame : sequence.frames) {
        for (std::size_t number = 0; number < used.size(); ++number) frame[number] = frame[used[number]];
        frame.resize(used.size());
        frame.shrink_to_fit();
    }
}

}  // namespace

MeshSequence readMeshSequence(const std::vector<path>& files, std::uint64_t mostBytes) {
    const Mesh first = readMesh(files.at(0));
    requireRoom(files, first.positions.size(), mostBytes);
    MeshSequence sequence{{first.positions}};
    Vertices weldedTo = weldVertices(first);
    for (const path& file : std::span(files).subspan(1)) {
        const Mesh mesh = readMesh(file);
        requireSameFaces(first, files[0], mesh, file);
        keepCommonWelds(weldedTo, mesh);
        sequence.frames.push_back(mesh.positions);  // a copy has no spare capacity
    }
    sequence.triangles = distinctTriangles(first.triangles, weldedTo);
    if (sequence.triangles.empty()) {
        throw BadInput(fmt::format("no face of {} has three distinct corners", utf8(files[0])));
    }
    dropUnusedVertices(sequence);
    return sequence;
}

}  // namespace weft
