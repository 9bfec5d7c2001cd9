#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace weft::gltf {

using Vector = std::array<float, 3>;

/// A glTF buffer counts its bytes in 32 bits.
inline constexpr std::uint64_t kLargestFile = 0xFFFF'FFFF;
/// Every array holds floats or 32-bit indices.
inline constexpr std::size_t kComponentBytes = 4;

/// Values in the buffer: what glTF calls an accessor, with a buffer view of its own.
struct Array {
    enum class Use { Vertices, Indices, Animation };
    Use use = Use::Vertices;
    std::size_t components = 1;
    std::uint64_t offset = 0;  ///< bytes
    std::uint64_t count = 0;
    std::vector<float> least;  ///< [component], where glTF asks for bounds
    std::vector<float> most;
};

/// A mesh's vertices, or their change from the first frame. Like those below, its numbers are of arrays.
struct Surface {
    std::size_t positions = 0;
    std::size_t normals = 0;
};

struct Channel {
    std::string path;  ///< "weights", "translation", "rotation" or "scale"
    std::size_t values = 0;
};

/// A node with its mesh.
struct Node {
    std::string name;
    bool isCloth = false;
    Surface rest;
    std::size_t indices = 0;
    std::optional<std::size_t> texture;
    std::vector<Surface> targets;  ///< [frame after the first], or empty if it is rigid
    Vector translation{};
    std::array<float, 4> rotation{0, 0, 0, 1};  ///< x y z w
    Vector scale{1, 1, 1};
    std::vector<Channel> channels;
};

struct Document {
    std::vector<Array> arrays;
    std::vector<Node> nodes;
    std::size_t times = 0;  ///< the array of them
    std::uint64_t bufferBytes = 0;
    std::string bufferFile;  ///< its name, or empty if it is in the same file
};

std::string jsonOf(const Document& document);

/// No less than the length of `jsonOf` for so many nodes with short names, and morph targets in all.
constexpr std::uint64_t roomForJson(std::uint64_t nodes, std::uint64_t targets) {
    return 2048 + 3072 * nodes + 640 * targets;
}

}  // namespace weft::gltf
