#include <map>
#include <numeric>
#include <utility>

#include "core/mesh/formats/gltf_accessor.hpp"
#include "core/mesh/formats/gltf_model.hpp"
#include "core/mesh/formats/mesh_builder.hpp"
#include "core/mesh/formats/readers.hpp"
#include "core/mesh/geometry.hpp"

namespace weft::formats {
namespace {

/// Nodes may repeat a mesh, so a small file can describe more than fits in memory.
constexpr std::size_t kMostVertices = 50'000'000;
constexpr std::size_t kMostIndices = 300'000'000;

struct Transform {
    std::array<Point, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Point origin{};

    Point turn(const Point& p, Point from = {}) const {
        for (int i = 0; i < 3; ++i) from[i] += axes[0][i] * p[0] + axes[1][i] * p[1] + axes[2][i] * p[2];
        return from;
    }
    Point place(const Point& p) const { return turn(p, origin); }
    Transform after(const Transform& inner) const {
        return {{turn(inner.axes[0]), turn(inner.axes[1]), turn(inner.axes[2])}, place(inner.origin)};
    }
    bool mirrors() const { return geometry::dot(geometry::cross(axes[0], axes[1]), axes[2]) < 0; }
};

/// The axes turned by the quaternion x, y, z, w, which need not have unit length.
std::array<Point, 3> rotatedAxes(const std::vector<double>& q) {
    const double x = q[0], y = q[1], z = q[2], w = q[3];
    const double squared = x * x + y * y + z * z + w * w;
    const double s = squared > 0 ? 2 / squared : 0;
    return {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
             {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
             {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};
}

Transform transformOf(const tinygltf::Node& node) {
    if (const std::vector<double>& m = node.matrix; m.size() == 16) {
        return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}, {m[12], m[13], m[14]}};
    }
    Transform transform;
    if (node.rotation.size() == 4) transform.axes = rotatedAxes(node.rotation);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (node.translation.size() == 3) transform.origin[axis] = node.translation[axis];
        if (node.scale.size() != 3) continue;
        for (double& component : transform.axes[axis]) component *= node.scale[axis];
    }
    return transform;
}

std::vector<int> rootNodes(const tinygltf::Model& model) {
    if (!model.scenes.empty()) return gltfItem(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
    std::vector<int> roots(model.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node& node : model.nodes) {
        for (const int child : node.children) {
            gltfItem(model.nodes, child, "node");
            roots[child] = -1;
        }
    }
    std::erase(roots, -1);
    return roots;
}

struct Instance {
    const tinygltf::Mesh* mesh;
    Transform transform;
};

/// The scene's meshes, depth first; or, if it shows none, every mesh where it is.
std::vector<Instance> instancesIn(const tinygltf::Model& model) {
    std::vector<std::pair<int, Transform>> pending;
    const auto visitLater = [&](const std::vector<int>& nodes, const Transform& parent) {
        for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) pending.emplace_back(*node, parent);
    };
    visitLater(rootNodes(model), {});

    std::vector<Instance> instances;
    std::vector<bool> visited(model.nodes.size(), false);
    while (!pending.empty()) {
        const auto [index, parent] = pending.back();
        pending.pop_back();
        const tinygltf::Node& node = gltfItem(model.nodes, index, "node");
        if (visited[index]) throw FormatError("node " + std::to_string(index) + " is in the scene twice");
        visited[index] = true;
        const Transform transform = parent.after(transformOf(node));
        if (node.mesh >= 0) instances.push_back({&gltfItem(model.meshes, node.mesh, "mesh"), transform});
        visitLater(node.children, transform);
    }
    if (instances.empty()) {
        for (const tinygltf::Mesh& mesh : model.meshes) instances.push_back({&mesh, {}});
    }
    return instances;
}

int accessorOf(const tinygltf::Primitive& primitive, const char* attribute) {
    const auto found = primitive.attributes.find(attribute);
    return found == primitive.attributes.end() ? -1 : found->second;
}

bool isSurface(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && accessorOf(primitive, "POSITION") >= 0;
}

void checkSize(const tinygltf::Model& model, const std::vector<Instance>& instances) {
    std::size_t vertices = 0;
    std::size_t indices = 0;
    for (const Instance& instance : instances) {
        std::map<int, std::size_t> counts;  // by accessor, since primitives may share one
        for (const tinygltf::Primitive& primitive : instance.mesh->primitives) {
            if (!isSurface(primitive)) continue;
            const int positions = accessorOf(primitive, "POSITION");
            const int corners = primitive.indices >= 0 ? primitive.indices : positions;
            counts[positions] =
                std::min(gltfItem(model.accessors, positions, "accessor").count, kMostVertices + 1);
            indices += std::min(gltfItem(model.accessors, corners, "accessor").count, kMostIndices + 1);
        }
        for (const auto& entry : counts) vertices += entry.second;
        if (vertices > kMostVertices || indices > kMostIndices) {
            throw FormatError("the scene is over the limit of 50 million vertices and 100 million triangles");
        }
    }
}

std::vector<std::uint32_t> readIndices(const tinygltf::Model& model, int accessor, std::size_t vertices) {
    std::vector<std::uint32_t> indices;
    if (accessor < 0) {
        indices.resize(vertices);
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }
    for (const double index : readAccessor(model, accessor, 1)) {
        if (!(index >= 0 && index < static_cast<double>(vertices))) {
            throw FormatError("accessor " + std::to_string(accessor) +
                              " names a vertex beyond its primitive's " + std::to_string(vertices));
        }
        indices.push_back(static_cast<std::uint32_t>(index));
    }
    return indices;
}

std::vector<Triangle> trianglesOf(const std::vector<std::uint32_t>& indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) return stripTriangles(indices);
    const bool fan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i + 2 < indices.size(); i += fan ? 1 : 3) {
        triangles.push_back({indices[fan ? 0 : i], indices[i + 1], indices[i + 2]});
    }
    return triangles;
}

/// [vertex], or empty. glTF's v runs down the image, and the other formats' runs up.
std::vector<TexturePoint> readTexture(const tinygltf::Model& model, int accessor, std::size_t vertices) {
    if (accessor < 0) return {};
    const std::vector<double> values = readAccessor(model, accessor, 2);
    std::vector<TexturePoint> texture;
    if (values.size() < 2 * vertices) return texture;
    for (std::size_t i = 0; i < vertices; ++i)
        texture.push_back(texturePoint(values[2 * i], 1 - values[2 * i + 1]));
    return texture;
}

void addPositions(const std::vector<double>& values, const Transform& transform, MeshBuilder& mesh) {
    for (std::size_t i = 0; i < values.size(); i += 3) {
        const Point position = transform.place({values[i], values[i + 1], values[i + 2]});
        if (!isUsable(position)) {
            throw FormatError("vertex " + std::to_string(mesh.positions.size()) + " " + kUnusablePosition);
        }
        mesh.positions.push_back(position);
    }
}

void addInstance(const tinygltf::Model& model, const Instance& instance, MeshBuilder& mesh) {
    std::map<int, std::uint32_t> firstVertex;  // by accessor
    for (const tinygltf::Primitive& primitive : instance.mesh->primitives) {
        if (!isSurface(primitive)) continue;
        const int positions = accessorOf(primitive, "POSITION");
        if (firstVertex.try_emplace(positions, static_cast<std::uint32_t>(mesh.positions.size())).second) {
            addPositions(readAccessor(model, positions, 3), instance.transform, mesh);
        }
        const std::uint32_t first = firstVertex[positions];
        const std::size_t count = model.accessors[positions].count;
        const std::vector<TexturePoint> texture =
            readTexture(model, accessorOf(primitive, "TEXCOORD_0"), count);
        const bool mirrored = instance.transform.mirrors();
        for (auto [a, b, c] : trianglesOf(readIndices(model, primitive.indices, count), primitive.mode)) {
            if (mirrored) std::swap(b, c);
            const Triangle corners{first + a, first + b, first + c};
            if (texture.empty()) {
                mesh.addFace(corners);
            } else {
                mesh.addFace(corners, std::array{texture[a], texture[b], texture[c]});
            }
        }
    }
}

}  // namespace

Mesh readGltf(std::string bytes, const std::filesystem::path& file) {
    const tinygltf::Model model = loadGltfModel(std::move(bytes), file);
    const std::vector<Instance> instances = instancesIn(model);
    checkSize(model, instances);
    MeshBuilder mesh;
    for (const Instance& instance : instances) addInstance(model, instance, mesh);
    return std::move(mesh).finish();
}

}  // namespace weft::formats
