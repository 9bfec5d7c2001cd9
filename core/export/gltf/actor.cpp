#include "core/export/gltf/actor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/experiment/point_arithmetic.hpp"

namespace weft::gltf {
namespace {

using namespace point_arithmetic;

Vector yUp(const Point& point) {
    return {static_cast<float>(point[0]), static_cast<float>(point[2]), static_cast<float>(-point[1])};
}

Surface addSurface(Container& file, const std::vector<Vector>& positions,
                   const std::vector<Vector>& normals) {
    Array bounded;
    bounded.least = bounded.most = {positions.front().begin(), positions.front().end()};
    for (const Vector& position : positions) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            bounded.least[axis] = std::min(bounded.least[axis], position[axis]);
            bounded.most[axis] = std::max(bounded.most[axis], position[axis]);
        }
    }
    return {file.add(positions, bounded), file.add(normals, {})};
}

void subtract(std::vector<Vector>& vectors, const std::vector<Vector>& rest) {
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) vectors[i][axis] -= rest[i][axis];
    }
}

/// The first value is the node's own. A channel follows only if they differ.
template <typename Value>
void animate(Container& file, Node& node, const char* path, const std::vector<Value>& values, Value& own) {
    if (values.empty()) return;
    own = values.front();
    if (std::any_of(values.begin(), values.end(), [&](const Value& value) { return value != own; })) {
        node.channels.push_back({path, file.add(values, {Array::Use::Animation})});
    }
}

}  // namespace

Actor::Actor(std::string name, bool isCloth, const Scene& shape)
    : node_{std::move(name), isCloth}, mesh_(cutAtTextureSeams(shape)), weldedTo_(mesh_.original) {
    if (shape.weldedTo.empty()) return;
    for (std::uint32_t& vertex : weldedTo_) vertex = shape.weldedTo[vertex];
}

std::vector<Vector> Actor::normalsAt(const std::vector<Point>& positions) const {
    std::vector<Point> sums(positions.size());
    for (const auto& [a, b, c] : mesh_.triangles) {
        const Point& corner = positions[mesh_.original[a]];
        const Point across =
            cross(positions[mesh_.original[b]] - corner, positions[mesh_.original[c]] - corner);
        for (const std::uint32_t vertex : {a, b, c})
            sums[weldedTo_[vertex]] = sums[weldedTo_[vertex]] + across;
    }
    std::vector<Vector> normals;
    normals.reserve(vertexCount());
    for (const std::uint32_t vertex : weldedTo_) {
        const double length = std::sqrt(dot(sums[vertex], sums[vertex]));
        normals.push_back(yUp(length > 0 ? (1 / length) * sums[vertex] : Point{0, 0, 1}));
    }
    return normals;
}

void Actor::deform(Container& file, const std::vector<Point>& positions) {
    std::vector<Vector> moved;
    moved.reserve(vertexCount());
    for (const std::uint32_t vertex : mesh_.original) moved.push_back(yUp(positions.at(vertex)));
    std::vector<Vector> normals = normalsAt(positions);
    if (restPositions_.empty()) {
        restPositions_ = std::move(moved);
        restNormals_ = std::move(normals);
        return begin(file);
    }
    subtract(moved, restPositions_);
    subtract(normals, restNormals_);
    node_.targets.push_back(addSurface(file, moved, normals));
}

void Actor::begin(Container& file) {
    node_.rest = addSurface(file, restPositions_, restNormals_);
    node_.indices = file.add(mesh_.triangles, {Array::Use::Indices});
    if (mesh_.texture.empty()) return;
    // glTF's images start at the top.
    for (TexturePoint& point : mesh_.texture) point[1] = 1 - point[1];
    node_.texture = file.add(mesh_.texture, {});
}

void Actor::place(const Point& shift, const std::array<double, 4>& turn, double scale) {
    // Of the two quaternions for a turn, Blender needs the one that is nearer to the last.
    const Vector axis = yUp({turn[1], turn[2], turn[3]});
    std::array rotation{axis[0], axis[1], axis[2], static_cast<float>(turn[0])};
    if (!rotations_.empty() &&
        std::inner_product(rotation.begin(), rotation.end(), rotations_.back().begin(), 0.0) < 0) {
        for (float& part : rotation) part = -part;
    }
    translations_.push_back(yUp(shift));
    rotations_.push_back(rotation);
    scales_.emplace_back().fill(static_cast<float>(scale));
}

Node Actor::finish(Container& file) {
    // Each frame after the first has its own target at full weight, and no other.
    if (const std::size_t targets = node_.targets.size(); targets > 0) {
        std::vector<float> weights((targets + 1) * targets);
        for (std::size_t target = 0; target < targets; ++target) weights[(target + 1) * targets + target] = 1;
        node_.channels.push_back({"weights", file.add(weights, {Array::Use::Animation})});
    }
    animate(file, node_, "translation", translations_, node_.translation);
    animate(file, node_, "rotation", rotations_, node_.rotation);
    animate(file, node_, "scale", scales_, node_.scale);
    return std::move(node_);
}

}  // namespace weft::gltf
