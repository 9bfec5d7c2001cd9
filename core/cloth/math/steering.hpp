#pragma once

// Nodes that something other than the cloth moves: pins with keys, and the user's hand. Both act before a
// batch.

#include "core/cloth/math/node.hpp"

namespace weft::cloth {

struct MovingPin {
    Vec3<double> anchor;  ///< quanta, from the pivot, before any motion
    std::uint32_t node;
    std::uint32_t motion;
};

/// Where a pin's motion stands at the end of a batch.
struct PinPose {
    Vec3<double> rotation[3];  ///< rows
    Vec3<double> pivot;        ///< quanta, with the translation added
};

/// A held node is given a large mass and drawn by a critically damped spring of limited strength, so that the
/// user cannot tear the cloth or push it through a collider.
struct Hand {
    Vec3<double> target;  ///< quanta
    std::uint32_t node;
    float inverseMass;
    float frequency;            ///< radians a step
    float largestAcceleration;  ///< quanta a step squared
};

WEFT_MATH Vec3<float> wayTo(const Vec3<double>& target, const Vec3<std::int64_t>& position) {
    return {static_cast<float>(target.x - static_cast<double>(position.x)),
            static_cast<float>(target.y - static_cast<double>(position.y)),
            static_cast<float>(target.z - static_cast<double>(position.z))};
}

WEFT_MATH Vec3<float> pinVelocity(const MovingPin& pin, const PinPose& pose,
                                  const Vec3<std::int64_t>& position, int steps) {
    const Vec3<double> turned{dot(pose.rotation[0], pin.anchor), dot(pose.rotation[1], pin.anchor),
                              dot(pose.rotation[2], pin.anchor)};
    return wayTo(turned + pose.pivot, position) * (1.0F / static_cast<float>(steps));
}

WEFT_MATH NodeVelocity heldVelocity(const Hand& hand, const Vec3<std::int64_t>& position,
                                    const Vec3<float>& velocity, const StepConstants& constants) {
    const Vec3<float> pull =
        wayTo(hand.target, position) * (hand.frequency * hand.frequency) - velocity * (2 * hand.frequency);
    const float limited = smaller(1.0F, hand.largestAcceleration * inverseRoot(dot(pull, pull) + 1e-20F));
    // The hand carries its own weight.
    const Vec3<float> acceleration = pull * limited - constants.gravity;
    return {velocity + acceleration * static_cast<float>(constants.steps), hand.inverseMass};
}

}  // namespace weft::cloth
