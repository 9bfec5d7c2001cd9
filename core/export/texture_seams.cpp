#include "core/export/texture_seams.hpp"

#include <map>
#include <numeric>

namespace weft {

SeamlessMesh cutAtTextureSeams(const Scene& scene) {
    SeamlessMesh mesh{std::vector<std::uint32_t>(scene.vertexCount), {}, scene.triangles};
    std::iota(mesh.original.begin(), mesh.original.end(), 0);
    if (scene.texturePoints.empty()) return mesh;

    mesh.texture.resize(scene.vertexCount);
    std::vector<bool> met(scene.vertexCount);
    std::map<std::pair<std::uint32_t, TexturePoint>, std::uint32_t> copies;
    for (std::size_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner) {
        std::uint32_t& vertex = mesh.triangles[corner / 3][corner % 3];
        const TexturePoint& point = scene.texturePoints[corner / 3][corner % 3];
        if (!met[vertex]) mesh.texture[vertex] = point;
        met[vertex] = true;
        if (mesh.texture[vertex] == point) continue;
        const auto [copy, isNew] =
            copies.try_emplace({vertex, point}, static_cast<std::uint32_t>(mesh.original.size()));
        if (isNew) {
            mesh.original.push_back(vertex);
            mesh.texture.push_back(point);
        }
        vertex = copy->second;
    }
    return mesh;
}

}  // namespace weft
