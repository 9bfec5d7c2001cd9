#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/cloth/contact/tangles.hpp"
#include "core/cloth/prepare/collider_mesh.hpp"
#include "core/cloth/prepare/seams.hpp"
#include "core/cloth/solver.hpp"

namespace weft::cloth {

/// See NodeTraits.
inline float mobilityOf(const Model& model, std::uint32_t node) {
    return model.inverseMass[node] > 0 ? model.mass[0] / model.mass[node] : 0;
}

/// The cloths, mesh colliders and seams of a scene, translated for contact in one model.
class ContactScene {
public:
    /// Throws BadInput if a fabric is far too thick for its mesh.
    ContactScene(const Geometry& geometry, const Setup& setup, const std::vector<ColliderMesh>& meshes,
                 std::span<const Stitch> stitches, const Model& model);

    [[nodiscard]] const ContactModel& model() const { return model_; }

    /// Fits the model to cloth that is at `positions` (m, by the geometry's nodes) at `time`. `traits` are
    /// those in use, or empty if the solver is yet to start. See releaseTangles.
    Tangles review(const std::vector<Point>& positions, double time, std::vector<NodeTraits> traits);

    /// Adds the moving colliders' poses at `time`.
    void appendPoses(double time, Drive& drive) const;
    /// The path in the parameters of the cloth or collider that has this node of the model.
    [[nodiscard]] const std::string& ownerOf(std::uint32_t node) const;

private:
    void chooseUnits(const Geometry& geometry, const Setup& setup, const std::vector<ColliderMesh>& meshes,
                     const Model& model);
    void addCloths(const Geometry& geometry, const Setup& setup, const Model& model);
    void addBodies();
    void addStitches(const Geometry& geometry, std::span<const Stitch> stitches);
    [[nodiscard]] std::vector<Point> pointsAt(const std::vector<Point>& positions, double time) const;
    [[nodiscard]] Vec3<std::int64_t> grainsOf(const Point& point) const;
    void startPathsAt(const std::vector<Point>& points);

    ContactModel model_;
    std::vector<std::uint32_t> nodeOf_;       // [the geometry's node]
    std::vector<ColliderMesh> bodies_;        // the moving ones first
    std::vector<std::int64_t> shapeOffsets_;  // [moving body] see MeshPose::from
    std::size_t mostToFollow_ = 0;
    std::vector<std::string> owners_;  // [piece]
};

}  // namespace weft::cloth
