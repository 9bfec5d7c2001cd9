#pragma once

// The state of a node (a vertex after welding) and its symplectic Euler step. Lengths are in quanta, times in steps.

#include "core/cloth/math/vec3.hpp"

namespace weft::cloth {

struct alignas(16) NodePosition {
    Vec3<Word> low;          ///< modulo 2^32; NodeLaps holds the rest
    std::uint32_t contacts;  ///< how many contacts the coming batch must respect, plus kTouching
};

struct alignas(16) NodeVelocity {
    Vec3<float> value;
    float inverseMass;  ///< velocity gained in a step for each unit of force; 0 for a pinned node
};

/// How often each coordinate has wrapped. It changes rarely, and the forces never need it.
using NodeLaps = Vec3<std::int32_t>;

constexpr std::uint32_t kContactCountMask = 0xFF;
constexpr std::uint32_t kTouching = 0x100;

/// A longer edge, or a longer way in one batch, could be mistaken for a short one the other way round.
constexpr float kLongestSpan = 1073741824.0F;

struct StepConstants {
    Vec3<float> gravity;
    float drag;       ///< the share of its velocity that a node loses in a step
    float lookAhead;  ///< forces are taken this many steps ahead, which damps waves as short as the mesh
    float slop;       ///< overlap with a collider that is left alone, so that rounding cannot make a node hop
    float pushOut;    ///< the most by which a deeper overlap is undone in a step
    int steps;        ///< in a batch

    bool operator==(const StepConstants& other) const {
        return gravity.x == other.gravity.x && gravity.y == other.gravity.y && gravity.z == other.gravity.z &&
               drag == other.drag && lookAhead == other.lookAhead && slop == other.slop &&
               pushOut == other.pushOut && steps == other.steps;
    }
};

/// One component. `push` and `drag` are zero for a pinned node. The small terms are summed first, to round once.
template <class Real, class Words>
WEFT_MATH Real accelerated(const Real& velocity, const Words& force, const Real& inverseMass, const Real& push,
                           const Real& drag) {
    return velocity + (toReal(force) * inverseMass + (push - velocity * drag));
}

/// One component of the place at which the forces are taken.
template <class Real, class Words>
WEFT_MATH Words probeOf(const Words& position, const Real& velocity, float lookAhead) {
    return position + roundToWord(velocity * Real(lookAhead));
}

WEFT_MATH std::int64_t widen(Word low, std::int32_t laps) {
    return static_cast<std::int64_t>(laps) * (std::int64_t{1} << 32) + low;
}

WEFT_MATH Vec3<std::int64_t> widen(const Vec3<Word>& low, const NodeLaps& laps) {
    return {widen(low.x, laps.x), widen(low.y, laps.y), widen(low.z, laps.z)};
}

WEFT_MATH std::int32_t lapsGained(Word before, Word after) {
    const bool forwards = static_cast<std::int32_t>(after - before) >= 0;
    return forwards ? static_cast<std::int32_t>(after < before) : -static_cast<std::int32_t>(after > before);
}

/// Touches `laps` only if a coordinate wrapped.
WEFT_MATH void countLaps(const Vec3<Word>& before, const Vec3<Word>& after, NodeLaps& laps) {
    const NodeLaps gained{lapsGained(before.x, after.x), lapsGained(before.y, after.y),
                          lapsGained(before.z, after.z)};
    if ((gained.x | gained.y | gained.z) != 0) laps = laps + gained;
}

/// Also true of a velocity that is not a number.
WEFT_MATH bool runsAway(const Vec3<float>& velocity, int steps) {
    const float sum = magnitude(velocity.x) + magnitude(velocity.y) + magnitude(velocity.z);
    return !(sum * static_cast<float>(steps) < kLongestSpan);
}

}  // namespace weft::cloth
