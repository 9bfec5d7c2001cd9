#include "core/cloth/contact/bodies.hpp"

#include <algorithm>
#include <map>

#include "core/cloth/space.hpp"
#include "core/mesh/geometry.hpp"

namespace weft::cloth {
namespace {

constexpr std::size_t kMostAddedCorners = 20000;  // for one mesh, times its frames

/// Returns false, and leaves the mesh unusable, if that takes too many triangles.
bool halveLongEdges(ColliderMesh& mesh, double longest) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
    const auto middleOf = [&](std::uint32_t a, std::uint32_t b) {
        const auto [entry, isNew] =
            middles.emplace(std::minmax(a, b), static_cast<std::uint32_t>(mesh.frames[0].size()));
        if (!isNew) return entry->second;
        for (std::vector<Point>& frame : mesh.frames) {
            frame.push_back(pointOf((vectorOf(frame[a]) + vectorOf(frame[b])) / 2));
        }
        return entry->second;
    };
    const auto squaredLength = [&](const Triangle& corners, std::size_t edge) {
        return geometry::squaredDistance(mesh.frames[0][corners[edge]],
                                         mesh.frames[0][corners[(edge + 1) % 3]]);
    };
    for (std::size_t index = 0; index < mesh.triangles.size();) {
        const Triangle corners = mesh.triangles[index];
        std::size_t edge = squaredLength(corners, 1) > squaredLength(corners, 0) ? 1 : 0;
        if (squaredLength(corners, 2) > squaredLength(corners, edge)) edge = 2;
        if (squaredLength(corners, edge) <= longest * longest) {
            ++index;
            continue;
        }
        const std::uint32_t middle = middleOf(corners[edge], corners[(edge + 1) % 3]);
        if (middles.size() * mesh.frames.size() > kMostAddedCorners) return false;
        mesh.triangles[index][edge] = middle;
        mesh.triangles.push_back({corners[edge], middle, corners[(edge + 2) % 3]});
    }
    return true;
}

}  // namespace

double longestEdgeOf(const ColliderMesh& mesh) {
    double longest = 0;
    for (const std::vector<Point>& frame : mesh.frames) {
        for (const auto& [a, b, c] : mesh.triangles) {
            longest = std::max(longest, geometry::longestEdgeSquared(frame[a], frame[b], frame[c]));
        }
    }
    return std::sqrt(longest);
}

std::vector<ColliderMesh> refineForContact(std::vector<ColliderMesh> meshes, double longest) {
    for (ColliderMesh& mesh : meshes) {
        const double present = longestEdgeOf(mesh);
        for (int doublings = 0; std::ldexp(longest, doublings) < present; ++doublings) {
            ColliderMesh finer = mesh;
            if (!halveLongEdges(finer, std::ldexp(longest, doublings))) continue;
            mesh = std::move(finer);
            break;
        }
    }
    std::stable_partition(meshes.begin(), meshes.end(),
                          [](const ColliderMesh& mesh) { return mesh.moves(); });
    return meshes;
}

}  // namespace weft::cloth
