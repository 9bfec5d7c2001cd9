#include "core/cloth/contact/start.hpp"

#include <fmt/format.h>

#include "core/cloth/space.hpp"
#include "core/cloth/surroundings.hpp"

namespace weft::cloth {
namespace {

std::vector<Point> liftedStart(const Geometry& geometry, const Setup& setup) {
    constexpr double kLift = 0.02;  // of each cloth's thickness, above the cloth before it
    const Vector down = vectorOf(setup.gravity);
    const Vector up = down.isZero() ? Vector::UnitZ() : Vector(-down.normalized());
    std::vector<Point> positions = geometry.rest;
    double lift = 0;
    for (std::size_t index = 0; index < setup.cloths.size(); ++index) {
        const ClothRanges& cloth = geometry.cloths[index];
        lift += kLift * thicknessOf(setup.cloths[index].fabric, cloth);
        for (std::uint32_t node = cloth.nodes.begin; node < cloth.nodes.end; ++node) {
            positions[node] = pointOf(vectorOf(positions[node]) + lift * up);
        }
    }
    return positions;
}

}  // namespace

bool startContact(ContactScene& scene, const Geometry& geometry, const Setup& setup, double time,
                  Snapshot& snapshot, const Log& log) {
    const bool isStart = snapshot.velocities.empty();
    const bool isLoneSheet = setup.cloths.size() == 1 && setup.cloths[0].sheet && setup.meshColliders.empty();
    if (isStart && isLoneSheet) return false;
    Tangles tangles = scene.review(snapshot.positions, time, {});
    // Cloth that is laid exactly on something has no side yet, and is meant to be on top.
    if (isStart && tangles.count > 0) {
        const ContactScene unlifted = scene;
        std::vector<Point> lifted = liftedStart(geometry, setup);
        if (const Tangles left = scene.review(lifted, time, {}); left.count < tangles.count) {
            snapshot.positions = std::move(lifted);
            tangles = left;
        } else {
            scene = unlifted;
        }
    }
    if (!isStart || tangles.count == 0) return tangles.count > 0;
    const std::string& cloth = scene.ownerOf(tangles.nodes[0]);
    const std::string& other = scene.ownerOf(tangles.nodes[1]);
    log({Level::Warning, "cloth",
         fmt::format(
             "{} starts crossed with {}, or touching it, for one at [{:.4g}]; they can pass through each "
             "other there until they have parted",
             cloth, other == cloth ? "itself" : other, fmt::join(tangles.place, ", ")),
         "Move the cloth clear with its translate, or mend the mesh there."});
    return true;
}

}  // namespace weft::cloth
