#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "core/export/animation_writer.hpp"
#include "core/export/frame_writer.hpp"
#include "core/export/gltf/actor.hpp"
#include "core/io/errors.hpp"

namespace weft {
namespace gltf {
namespace {

/// Every frame holds a weight for every other, and readers spell them all out, however sparse the file. At
/// this many they take 16 MiB.
constexpr std::uint64_t kMostFrames = 2048;
constexpr std::uint32_t kSphereRings = 32;
constexpr std::uint32_t kSphereSegments = 64;

Body unitSphere() {
    Body sphere{{{0, 0, 1}, {0, 0, -1}}};
    const auto at = [](std::uint32_t ring, std::uint32_t segment) {
        return ring == 0              ? 0
               : ring == kSphereRings ? 1
                                      : 2 + (ring - 1) * kSphereSegments + segment % kSphereSegments;
    };
    for (std::uint32_t ring = 1; ring < kSphereRings; ++ring) {
        const double down = std::numbers::pi * ring / kSphereRings;
        for (std::uint32_t segment = 0; segment < kSphereSegments; ++segment) {
            const double round = 2 * std::numbers::pi * segment / kSphereSegments;
            sphere.positions.push_back(
                {std::sin(down) * std::cos(round), std::sin(down) * std::sin(round), std::cos(down)});
            sphere.triangles.push_back({at(ring, segment), at(ring, segment + 1), at(ring - 1, segment)});
            sphere.triangles.push_back({at(ring, segment + 1), at(ring, segment), at(ring + 1, segment + 1)});
        }
    }
    return sphere;
}

Actor colliderActor(std::string name, const Body& body) {
    return {std::move(name), false, Scene{static_cast<std::uint32_t>(body.positions.size()), body.triangles}};
}

class Writer final : public AnimationWriter {
public:
    Writer(const std::filesystem::path& file, const Scene& scene, std::uint64_t mostFrames)
        : scene_(scene), mostFrames_(mostFrames), file_(file), cloth_("cloth", true, scene) {
        if (scene.triangles.empty()) throw BadInput("the scene has no triangles");
        if (mostFrames > kMostFrames) {
            throw BadInput(fmt::format("{} frames are past the limit of {} for glTF; export them as .pc2",
                                       mostFrames, kMostFrames));
        }
        requireRoom(cloth_.vertexCount());
    }

    void add(const Frame& frame) override {
        requireFit(frame, scene_);
        if (times_.empty()) begin(frame);
        times_.push_back(static_cast<float>(static_cast<double>(times_.size()) / scene_.frameRate));
        cloth_.deform(file_, frame.positions);
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const BodyPose& pose = frame.bodies.at(i);
            if (!pose.positions.empty()) bodies_[i].deform(file_, pose.positions);
            bodies_[i].place(pose.shift, pose.turn, 1);
        }
        // A sphere that was taken away during the run stays where it was last.
        for (Sphere& sphere : spheres_) {
            const std::vector<Shape>& shapes = frame.shapes;
            if (sphere.index < shapes.size() && shapes[sphere.index].kind == Shape::Kind::Sphere)
                sphere.last = shapes[sphere.index];
            sphere.actor.place(sphere.last.position, sphere.last.orientation, sphere.last.size[0]);
        }
    }

    std::vector<std::filesystem::path> finish() override {
        std::vector<Node> nodes{cloth_.finish(file_)};
        for (Actor& body : bodies_) nodes.push_back(body.finish(file_));
        for (Sphere& sphere : spheres_) nodes.push_back(sphere.actor.finish(file_));
        const std::size_t times =
            file_.add(times_, {.use = Array::Use::Animation, .least = {0}, .most = {times_.back()}});
        return file_.finish(std::move(nodes), times);
    }

private:
    struct Sphere {
        Actor actor;
        std::size_t index = 0;  ///< among a frame's shapes
        Shape last;
    };

    void requireRoom(std::uint64_t deformingVertices) const {
        const std::uint64_t bytes = mostFrames_ * deformingVertices * 2 * sizeof(Vector);
        if (bytes <= kLargestFile) return;
        throw BadInput(fmt::format(
            "{} frames of {} vertices take {:.1f} GiB, past glTF's limit of 4 GiB; export them as .pc2",
            mostFrames_, deformingVertices, std::ldexp(static_cast<double>(bytes), -30)));
    }

    /// Only a frame tells which colliders there are, and which of them deform.
    void begin(const Frame& frame) {
        std::uint64_t deformingMeshes = 1;
        std::uint64_t deformingVertices = cloth_.vertexCount();
        for (const BodyPose& pose : frame.bodies) {
            deformingMeshes += pose.positions.empty() ? 0 : 1;
            deformingVertices += pose.positions.size();
        }
        requireRoom(deformingVertices);
        file_.leaveRoomForJson(
            roomForJson(1 + frame.bodies.size() + frame.shapes.size(), deformingMeshes * mostFrames_));

        for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
            const Body& body = scene_.bodies.at(i);
            bodies_.push_back(colliderActor(fmt::format("collider {}", i + 1), body));
            if (frame.bodies[i].positions.empty()) bodies_.back().deform(file_, body.positions);
        }
        const Body ball = unitSphere();
        for (std::size_t i = 0; i < frame.shapes.size(); ++i) {
            if (frame.shapes[i].kind != Shape::Kind::Sphere) continue;
            spheres_.push_back({colliderActor(fmt::format("sphere {}", spheres_.size() + 1), ball), i, {}});
            spheres_.back().actor.deform(file_, ball.positions);
        }
    }

    const Scene& scene_;
    std::uint64_t mostFrames_;
    Container file_;
    Actor cloth_;
    std::vector<Actor> bodies_;
    std::vector<Sphere> spheres_;
    std::vector<float> times_;  ///< [frame] s
};

}  // namespace
}  // namespace gltf

std::unique_ptr<AnimationWriter> openGltf(const std::filesystem::path& file, const Scene& scene,
                                          std::uint64_t mostFrames) {
    return std::make_unique<gltf::Writer>(file, scene, mostFrames);
}

}  // namespace weft
