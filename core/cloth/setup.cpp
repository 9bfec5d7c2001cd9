#include "core/cloth/setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/cloth/math/contact.hpp"
#include "core/experiment/json.hpp"
#include "core/io/errors.hpp"
#include "core/io/paths.hpp"

namespace weft::cloth {
namespace {

template <class Value>
std::optional<Value> optionalMember(const Json& object, const char* name) {
    return object.contains(name) ? std::optional(object.at(name).get<Value>()) : std::nullopt;
}

Fabric readFabric(const Json& json) {
    Fabric fabric;
    fabric.density = json.at("density");
    fabric.stretch = json.at("stretch");
    fabric.poisson = json.at("poisson");
    const double isotropicShear =
        std::sqrt(fabric.stretch[0] * fabric.stretch[1]) / (2 * (1 + fabric.poisson));
    fabric.shear = optionalMember<double>(json, "shear").value_or(isotropicShear);
    fabric.bending = json.at("bending");
    fabric.thickness = optionalMember<double>(json, "thickness");
    fabric.damping = json.at("damping");
    fabric.friction = json.at("friction");
    return fabric;
}

Motion readMotion(const Json& owner, const std::string& path) {
    Motion motion;
    motion.pivot = optionalMember<Point>(owner, "pivot");
    double lastTime = 0;
    for (const Json& json : owner.at("keys")) {
        const Key key{json.at("time"), json.at("translate"), json.at("rotate")};
        if (key == Key{} && lastTime == 0) continue;  // the start, spelt out
        if (key.time <= lastTime) {
            throw BadInput(
                fmt::format("{}.keys: the key at time {} must come after time {}. Keys are offsets from the "
                            "start, which is "
                            "at time 0, and are listed in order.",
                            path, key.time, lastTime));
        }
        lastTime = key.time;
        motion.keys.push_back(key);
    }
    return motion;
}

SheetSetup readSheet(const Json& json, const std::string& path) {
    const SheetSetup sheet{json.at("size"), json.at("vertices")};
    const double count = static_cast<double>(sheet.vertices[0]) * static_cast<double>(sheet.vertices[1]);
    if (count > static_cast<double>(kMaxVertices)) {
        throw BadInput(fmt::format("{}.sheet.vertices: {} x {} is more than the limit of {} vertices", path,
                                   sheet.vertices[0], sheet.vertices[1], kMaxVertices));
    }
    return sheet;
}

ClothSetup readCloth(const Json& json, const std::string& path) {
    ClothSetup cloth{path};
    if (json.contains("sheet")) {
        cloth.sheet = readSheet(json.at("sheet"), path);
    } else {
        cloth.mesh = pathFromUtf8(json.at("mesh").get<std::string>());
    }
    cloth.scale = json.at("scale");
    cloth.rotate = json.at("rotate");
    cloth.translate = json.at("translate");
    cloth.fabric = readFabric(json.at("fabric"));
    for (const Json& pin : json.at("pins")) {
        cloth.pins.push_back({optionalMember<std::vector<std::uint64_t>>(pin, "vertices")
                                  .value_or(std::vector<std::uint64_t>{}),
                              optionalMember<std::array<Point, 2>>(pin, "box"),
                              readMotion(pin, fmt::format("{}.pins.{}", path, cloth.pins.size()))});
    }
    return cloth;
}

ColliderSetup readCollider(const Json& json, const std::string& path) {
    ColliderSetup collider{path};
    collider.friction = json.at("friction");
    collider.motion = readMotion(json, path);
    if (json.contains("sphere")) {
        collider.anchor = json.at("sphere").at("centre");
        collider.radius = json.at("sphere").at("radius");
        return collider;
    }
    collider.anchor = json.at("plane").at("point");
    collider.normal = json.at("plane").at("normal");
    const double length = std::hypot(collider.normal[0], collider.normal[1], collider.normal[2]);
    if (length == 0) throw BadInput(path + ".plane.normal: [0, 0, 0] has no direction");
    for (double& component : collider.normal) component /= length;
    return collider;
}

}  // namespace

Setup readSetup(const Json& parameters) {
    Setup setup;
    setup.duration = parameters.at("duration");
    setup.frameRate = parameters.at("frame_rate");
    setup.gravity = parameters.at("gravity");
    setup.drag = parameters.at("drag");
    setup.selfContact = parameters.at("self_contact");
    for (const Json& cloth : parameters.at("cloths")) {
        setup.cloths.push_back(readCloth(cloth, fmt::format("cloths.{}", setup.cloths.size())));
    }
    const Json& colliders = parameters.at("colliders");
    if (colliders.size() > kMaxColliders) {
        throw BadInput(
            fmt::format("colliders: {} is more than the limit of {}", colliders.size(), kMaxColliders));
    }
    for (const Json& collider : colliders) {
        setup.colliders.push_back(
            readCollider(collider, fmt::format("colliders.{}", setup.colliders.size())));
    }
    // The later collider wins when cloth is caught between two, and that should be the floor, not the press.
    std::stable_partition(setup.colliders.begin(), setup.colliders.end(),
                          [](const ColliderSetup& one) { return !one.motion.keys.empty(); });
    return setup;
}

}  // namespace weft::cloth
