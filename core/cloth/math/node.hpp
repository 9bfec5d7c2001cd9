#pragma once

// The state of a node (a vertex after welding) and its symplectic Euler step. Lengths are in quanta, times in
// steps.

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
/// Between batches: its velocity holds an impulse of contact, which the load behind it is about to use up.
constexpr std::uint32_t kPushed = 0x200;

/// A longer edge, or a longer way in one batch, could be mistaken for a short one the other way round.
constexpr float kLongestSpan = 1073741824.0F;

/// Contact between triangles stops their approach after each batch, and sets them to undo this share of their
/// overlap in the next. The step must be stable under that.
constexpr float kRecoveryShare = 0.5F;

struct StepConstants {
    Vec3<float> gravity;
    float drag;        ///< times the step
    float dragRelief;  ///< 1 / (1 + drag): drag is implicit, so any amount is stable
    float lookAhead;   ///< forces are taken this many steps ahead, which damps waves as short as the mesh
    float slop;     ///< overlap with a collider that is left alone, so that rounding cannot make a node hop
    float pushOut;  ///< the most by which a deeper overlap is undone in a step
    int steps;      ///< in a batch
    float pace;     ///< how many of these steps make one of the StepPlan: contact may ask for shorter ones
    Vec3<float> wind;
    float airDensity;  ///< see AirNode

    bool operator==(const StepConstants&) const = default;
};

/// One component of the velocity gained in a step. `push` and `drag` are zero for a pinned node.
template <class Real, class Words>
WEFT_MATH Real velocityGain(const Real& velocity, const Words& force, const Real& inverseMass,
                            const Real& push, const Real& drag, float dragRelief) {
    return mulAdd(toReal(force), inverseMass, mulTake(velocity, drag, push)) * Real(dragRelief);
}

WEFT_MATH NodeVelocity withStepsScaled(const NodeVelocity& velocity, float factor) {
    return {velocity.value * factor, velocity.inverseMass * factor * factor};
}

/// Within a batch a node keeps no position, only its probe: the place, a little ahead, where forces are
/// taken.
WEFT_MATH Vec3<Word> probeLead(const Vec3<float>& velocity, float lookAhead) {
    return roundToWords(velocity * lookAhead);
}

/// One component of the probe's move in a step that ends with `velocity`.
template <class Real>
WEFT_MATH auto probeMove(const Real& velocity, const Real& gain, float lookAhead) {
    return roundToWord(mulAdd(gain, Real(lookAhead), velocity));
}

WEFT_MATH std::int64_t widen(Word low, std::int32_t laps) {
    return static_cast<std::int64_t>(laps) * (std::int64_t{1} << 32) + low;
}

WEFT_MATH Vec3<std::int64_t> widen(const Vec3<Word>& low, const NodeLaps& laps) {
    return {widen(low.x, laps.x), widen(low.y, laps.y), widen(low.z, laps.z)};
}

/// The top two bits of each coordinate: enough to tell, after a move within kLongestSpan, which of them
/// wrapped.
WEFT_MATH std::uint32_t quadrantsOf(const Vec3<Word>& low) {
    return (low.x >> 30U) | (low.y >> 30U << 2U) | (low.z >> 30U << 4U);
}

/// Touches `laps` only if a coordinate wrapped.
WEFT_MATH void countLaps(std::uint32_t quadrantsBefore, const Vec3<Word>& after, NodeLaps& laps) {
    const std::uint32_t quadrantsAfter = quadrantsOf(after);
    if (quadrantsAfter == quadrantsBefore) return;
    const auto gained = [&](std::uint32_t shift) {
        const std::uint32_t from = (quadrantsBefore >> shift) & 3U;
        const std::uint32_t to = (quadrantsAfter >> shift) & 3U;
        return static_cast<std::int32_t>(from == 3 && to == 0) -
               static_cast<std::int32_t>(from == 0 && to == 3);
    };
    const NodeLaps change{gained(0), gained(2), gained(4)};
    if ((change.x | change.y | change.z) != 0) laps = laps + change;
}

/// Also true of a velocity that is not a number.
WEFT_MATH bool runsAway(const Vec3<float>& velocity, int steps) {
    const float sum = magnitude(velocity.x) + magnitude(velocity.y) + magnitude(velocity.z);
    return !(sum * static_cast<float>(steps) < kLongestSpan);
}

}  // namespace weft::cloth
