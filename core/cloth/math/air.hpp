#pragma once

// Air acts on each triangle as on a flat plate: a pressure along its normal, which is both drag and lift, and
// a little skin friction. Each corner takes a third, at its own velocity, as one impulse before a batch.

#include "core/cloth/math/node.hpp"

namespace weft::cloth {

/// The other two corners of one of a node's triangles.
struct alignas(8) FarEdge {
    std::uint32_t from, to;
};

struct AirNode {
    /// Edges are measured in so many quanta, which keeps their fourth powers within a float.
    static constexpr float kLength = 1048576;

    std::uint32_t firstEdge, endEdge;
    /// Times StepConstants::airDensity, an area in those lengths and a speed, it is a rate in 1/step.
    float inverseMass;
};

WEFT_MATH Vec3<float> velocityInAir(std::uint32_t node, const AirNode& air, const FarEdge* edges,
                                    const NodePosition* positions, const Vec3<float>& velocity,
                                    const StepConstants& constants) {
    constexpr float kPressure = 1.2F;  // the drag coefficient of a square plate
    constexpr float kSkinFriction = 0.02F;
    const Vec3<float> relative = velocity - constants.wind;
    const Vec3<Word> here = positions[node].low;
    Vec3<float> headOn{};
    float twiceArea = 0;
    for (std::uint32_t index = air.firstEdge; index < air.endEdge; ++index) {
        const FarEdge edge = edges[index];
        const Vec3<float> face = cross(toReals(positions[edge.from].low - here) * (1 / AirNode::kLength),
                                       toReals(positions[edge.to].low - here) * (1 / AirNode::kLength));
        const float inverseSize = inverseRoot(dot(face, face) + 1e-30F);
        headOn = mulAdd(face, dot(face, relative) * inverseSize, headOn);
        twiceArea += dot(face, face) * inverseSize;
    }
    // Half of the density times the speed, on a third of half of each face.
    const float rate = constants.airDensity * air.inverseMass * sqrtf(dot(relative, relative)) *
                       static_cast<float>(constants.steps) / 12;
    // However light the cloth, air can at most bring it to the wind's speed.
    const float limited = rate / larger(1.0F, rate * twiceArea * (kPressure + kSkinFriction));
    return velocity - (headOn * kPressure + relative * (kSkinFriction * twiceArea)) * limited;
}

}  // namespace weft::cloth
