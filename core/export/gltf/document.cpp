#include "core/export/gltf/document.hpp"

#include <fmt/core.h>

#include "core/experiment/json.hpp"

namespace weft::gltf {
namespace {

// OpenGL's numbers, which glTF keeps.
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;
constexpr int kArrayBuffer = 34962;
constexpr int kElementArrayBuffer = 34963;

std::string uriOf(std::string_view name) {
    std::string uri;
    for (const char letter : name) {
        const bool isPlain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                             (letter >= '0' && letter <= '9') || letter == '-' || letter == '_' ||
                             letter == '.';
        uri += isPlain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return uri;
}

void addArray(Json& json, const Array& array) {
    const bool isIndices = array.use == Array::Use::Indices;
    Json view{{"buffer", 0},
              {"byteOffset", array.offset},
              {"byteLength", array.count * array.components * kComponentBytes}};
    if (array.use != Array::Use::Animation) view["target"] = isIndices ? kElementArrayBuffer : kArrayBuffer;
    Json accessor{{"bufferView", json["bufferViews"].size()},
                  {"componentType", isIndices ? kUnsignedInt : kFloat},
                  {"count", array.count},
                  {"type", array.components == 1 ? "SCALAR" : fmt::format("VEC{}", array.components)}};
    if (!array.least.empty()) accessor.update({{"min", array.least}, {"max", array.most}});
    json["bufferViews"].push_back(std::move(view));
    json["accessors"].push_back(std::move(accessor));
}

Json attributesOf(const Surface& surface) {
    return {{"POSITION", surface.positions}, {"NORMAL", surface.normals}};
}

Json meshOf(const Node& node) {
    Json primitive{{"attributes", attributesOf(node.rest)},
                   {"indices", node.indices},
                   {"material", node.isCloth ? 0 : 1}};
    if (node.texture) primitive["attributes"]["TEXCOORD_0"] = *node.texture;
    Json mesh{{"name", node.name}};
    for (const Surface& target : node.targets) {
        primitive["targets"].push_back(attributesOf(target));
        mesh["extras"]["targetNames"].push_back(fmt::format("frame {}", primitive["targets"].size()));
    }
    mesh["primitives"].push_back(std::move(primitive));
    return mesh;
}

void addNode(Json& json, const Node& node, std::size_t times) {
    const std::size_t index = json["nodes"].size();
    json["scenes"][0]["nodes"].push_back(index);
    json["meshes"].push_back(meshOf(node));
    json["nodes"].push_back({{"name", node.name},
                             {"mesh", index},
                             {"translation", node.translation},
                             {"rotation", node.rotation},
                             {"scale", node.scale}});
    for (const Channel& channel : node.channels) {
        Json& animation = json["animations"][0];
        animation["name"] = "simulation";
        const std::size_t sampler = animation["samplers"].size();
        animation["samplers"].push_back(
            {{"input", times}, {"output", channel.values}, {"interpolation", "LINEAR"}});
        animation["channels"].push_back(
            {{"sampler", sampler}, {"target", {{"node", index}, {"path", channel.path}}}});
    }
}

Json material(const char* name, const std::array<double, 4>& colour) {
    return {{"name", name},
            {"doubleSided", true},
            {"pbrMetallicRoughness",
             {{"baseColorFactor", colour}, {"metallicFactor", 0}, {"roughnessFactor", 0.9}}}};
}

}  // namespace

std::string jsonOf(const Document& document) {
    Json json{{"asset", {{"version", "2.0"}, {"generator", "Weft"}}}, {"scene", 0}};
    for (const Node& node : document.nodes) addNode(json, node, document.times);
    json["materials"].push_back(material("cloth", {0.2, 0.35, 0.65, 1}));
    if (document.nodes.size() > 1) json["materials"].push_back(material("collider", {0.5, 0.5, 0.5, 1}));
    for (const Array& array : document.arrays) addArray(json, array);
    json["buffers"][0]["byteLength"] = document.bufferBytes;
    if (!document.bufferFile.empty()) json["buffers"][0]["uri"] = uriOf(document.bufferFile);
    return json.dump();
}

}  // namespace weft::gltf
