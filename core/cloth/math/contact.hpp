#pragma once

// Contact with planes and spheres. Before a batch each node gets the tangent planes of the colliders within
// its reach; every step of the batch then projects its velocity onto Coulomb's cone, which sticks exactly and
// does not bounce.

#include "core/cloth/math/node.hpp"

namespace weft::cloth {

constexpr std::uint32_t kMaxContacts = 3;    ///< for one node: enough for the corner of a room
constexpr std::uint32_t kMaxColliders = 64;  ///< one bit each in NodeSides::inside

/// A plane or sphere at the start of a batch, in quanta and steps.
struct ColliderPose {
    Vec3<std::int64_t> anchor;  ///< a point of the plane, or the centre
    Vec3<float> normal;
    float radius;  ///< 0 for a plane
    Vec3<float> velocity;
    Vec3<float> spin;  ///< radians a step, about the anchor
    float friction;
};

struct NodeSides {
    std::uint64_t inside;  ///< bit c: the node belongs behind plane c, or within sphere c
    float clearance;       ///< half the cloth's thickness
    float spread;          ///< the radius of a circle that holds any one of its triangles
    float reach;           ///< how far its neighbours might snatch it within a batch
};

struct alignas(16) Contact {
    Vec3<float> normal;
    float gap;  ///< at the start of the batch; negative in overlap
    Vec3<float> surfaceVelocity;
    float friction;
};

WEFT_MATH Vec3<float> offsetFrom(const ColliderPose& collider, const Vec3<std::int64_t>& position) {
    const Vec3<std::int64_t> whole = position - collider.anchor;
    return {static_cast<float>(whole.x), static_cast<float>(whole.y), static_cast<float>(whole.z)};
}

WEFT_MATH Contact contactWith(const ColliderPose& collider, const Vec3<std::int64_t>& position, bool inside,
                              const NodeSides& sides) {
    const Vec3<float> offset = offsetFrom(collider, position);
    Vec3<float> normal = collider.normal;
    const float squaredDistance = dot(offset, offset);
    if (collider.radius > 0 && squaredDistance > 1) normal = offset * inverseRoot(squaredDistance);
    const float side = inside ? -1.0F : 1.0F;
    float surface = collider.radius + side * sides.clearance;
    // Corners that keep this far from a ball's centre keep their edges and faces off it as well.
    if (collider.radius > 0 && !inside) surface = sqrtf(surface * surface + sides.spread * sides.spread);
    return {normal * side, side * (dot(offset, normal) - surface),
            collider.velocity + cross(collider.spin, offset), collider.friction};
}

/// Rules out a ball that the node is well outside of, without the roots of contactWith.
WEFT_MATH bool isFarOutside(const ColliderPose& ball, const Vec3<std::int64_t>& position,
                            const Vec3<float>& velocity, const NodeSides& sides, int steps) {
    const Vec3<float> offset = offsetFrom(ball, position);
    const Vec3<float> relative = ball.velocity - velocity;  // spin brings no part of a ball nearer
    const float speed = magnitude(relative.x) + magnitude(relative.y) + magnitude(relative.z);
    const float limit =
        ball.radius + sides.clearance + sides.spread + sides.reach + 2 * speed * static_cast<float>(steps);
    return dot(offset, offset) > limit * limit;
}

/// Writes the node's nearest contacts, `stride` apart, and returns the value for NodePosition::contacts.
WEFT_MATH std::uint32_t findContacts(const ColliderPose* colliders, std::uint32_t colliderCount,
                                     const Vec3<std::int64_t>& position, const Vec3<float>& velocity,
                                     const NodeSides& sides, const StepConstants& constants,
                                     Contact* contacts, std::uint64_t stride) {
    std::uint32_t count = 0;
    std::uint32_t touching = 0;
    for (std::uint32_t c = 0; c < colliderCount; ++c) {
        const bool inside = ((sides.inside >> c) & 1U) != 0;
        if (colliders[c].radius > 0 && !inside &&
            isFarOutside(colliders[c], position, velocity, sides, constants.steps))
            continue;
        const Contact contact = contactWith(colliders[c], position, inside, sides);
        const float closing = dot(contact.surfaceVelocity - velocity, contact.normal);
        if (!(contact.gap <
              larger(sides.reach, sides.reach + 2 * closing * static_cast<float>(constants.steps))))
            continue;
        if (contact.gap < constants.slop) touching = kTouching;
        if (count < kMaxContacts) {
            contacts[stride * count++] = contact;
            continue;
        }
        Contact* farthest = contacts;
        for (std::uint32_t i = 1; i < count; ++i) {
            if (contacts[stride * i].gap > farthest->gap) farthest = contacts + stride * i;
        }
        if (contact.gap < farthest->gap) *farthest = contact;
    }
    return count | touching;
}

/// Whether two of a node's contacts are closing on it and have left it no room at all.
WEFT_MATH bool isCrushed(const Contact* contacts, std::uint32_t count, std::uint64_t stride,
                         float clearance) {
    for (std::uint32_t later = 1; later < (count & kContactCountMask); ++later) {
        for (std::uint32_t earlier = 0; earlier < later; ++earlier) {
            const Contact& a = contacts[earlier * stride];
            const Contact& b = contacts[later * stride];
            const float closing = dot(a.surfaceVelocity, a.normal) + dot(b.surfaceVelocity, b.normal);
            if (a.gap + b.gap < -2 * clearance && dot(a.normal, b.normal) < -0.9F && closing > 0) return true;
        }
    }
    return false;
}

/// Whether a pinned node is within a collider, by more than its thickness, and going deeper.
WEFT_MATH bool isDraggedInside(const ColliderPose* colliders, std::uint32_t colliderCount,
                               const Vec3<std::int64_t>& position, const Vec3<float>& velocity,
                               NodeSides sides) {
    sides.spread = 0;
    for (std::uint32_t c = 0; c < colliderCount; ++c) {
        const Contact contact = contactWith(colliders[c], position, ((sides.inside >> c) & 1U) != 0, sides);
        const Vec3<float> closing = contact.surfaceVelocity - velocity;
        const bool deeper = dot(closing, contact.normal) > 1 + 1e-3F * largestComponent(velocity);
        if (contact.gap < -3 * sides.clearance && deeper) return true;
    }
    return false;
}

/// Finds a node's contacts for the coming batch, and returns whether it has room.
WEFT_MATH bool prepareContacts(const ColliderPose* colliders, std::uint32_t colliderCount,
                               NodePosition& position, const NodeLaps& laps, const NodeVelocity& velocity,
                               const NodeSides& sides, const StepConstants& constants, Contact* contacts,
                               std::uint64_t stride) {
    const Vec3<std::int64_t> whole = widen(position.low, laps);
    if (velocity.inverseMass == 0)
        return !isDraggedInside(colliders, colliderCount, whole, velocity.value, sides);
    const std::uint32_t found =
        findContacts(colliders, colliderCount, whole, velocity.value, sides, constants, contacts, stride);
    position.contacts = found;
    return !isCrushed(contacts, found, stride, sides.clearance);
}

/// In step `step` of a batch in which the node has gone `travelled` so far.
WEFT_MATH float gapAt(const Contact& contact, const Vec3<float>& travelled, int step) {
    return contact.gap + dot(travelled - contact.surfaceVelocity * static_cast<float>(step), contact.normal);
}

/// By how much `velocity` is too fast towards the surface.
WEFT_MATH float excessSpeed(const Contact& contact, float gap, const Vec3<float>& velocity) {
    return -larger(gap, 0.0F) - dot(velocity - contact.surfaceVelocity, contact.normal);
}

/// Corrects `velocity` for one contact, and returns by how much along the normal. Overlap is undone through
/// `shift`, which moves the node without giving it speed.
WEFT_MATH float respectContact(const Contact& contact, float gap, const StepConstants& constants,
                               Vec3<float>& velocity, Vec3<float>& shift) {
    const float impulse = excessSpeed(contact, gap, velocity);
    if (impulse > 0) {
        const Vec3<float> relative = velocity - contact.surfaceVelocity;
        const Vec3<float> sliding = relative - contact.normal * dot(relative, contact.normal);
        const float inverseSpeed = inverseRoot(dot(sliding, sliding) + 1e-20F);
        const float stopped = smaller(1.0F, contact.friction * impulse * inverseSpeed);
        velocity = velocity + contact.normal * impulse - sliding * stopped;
    }
    const float overlap = -gap - constants.slop;
    if (overlap > 0) {
        const float wanted = smaller(0.2F * overlap, constants.pushOut);
        shift = shift + contact.normal * larger(0.0F, wanted - dot(shift, contact.normal));
    }
    return larger(impulse, 0.0F);
}

/// In a wedge, a later contact pushes the node back into an earlier one. This mends that along the later
/// surface, unless the two face each other: then nothing can, and the later one wins.
WEFT_MATH void respectWedge(const Contact& earlier, float gap, const Vec3<float>& laterNormal,
                            Vec3<float>& velocity) {
    const Vec3<float> along = earlier.normal - laterNormal * dot(earlier.normal, laterNormal);
    const float squaredSine = dot(along, along);
    const float excess = excessSpeed(earlier, gap, velocity);
    if (excess > 0 && squaredSine > 0.004F) velocity = velocity + along * (excess / squaredSine);
}

/// Takes a node's `velocity` through a step that would add `gain` to it, were it not for the contacts that
/// its position at the `start` of the batch announces. Returns the move of its probe, and the
/// speed that they took in `load`.
WEFT_MATH Vec3<Word> moveAmongContacts(const NodePosition& start, const Contact* contacts,
                                       std::uint64_t stride, const Vec3<Word>& probe, const Vec3<float>& gain,
                                       int step, const StepConstants& constants, Vec3<float>& velocity,
                                       float& load) {
    const Vec3<Word> lead = probeLead(velocity, constants.lookAhead);
    const Vec3<float> travelled = toReals(probe - lead - start.low);
    velocity = velocity + gain;
    Vec3<float> shift{};
    std::uint32_t lastActive = 0;
    load = 0;
    for (std::uint32_t c = 0; c < (start.contacts & kContactCountMask); ++c) {
        const Contact contact = contacts[c * stride];
        const float taken =
            respectContact(contact, gapAt(contact, travelled, step), constants, velocity, shift);
        if (taken > 0) lastActive = c;
        load += taken;
    }
    for (std::uint32_t c = 0; c < lastActive; ++c) {
        const Contact earlier = contacts[c * stride];
        respectWedge(earlier, gapAt(earlier, travelled, step), contacts[lastActive * stride].normal,
                     velocity);
    }
    return roundToWords(velocity + shift) + probeLead(velocity, constants.lookAhead) - lead;
}

/// Takes from a further `shift` of a node, which has `travelled` through a whole batch, what its contacts
/// forbid, with the friction that this earns. Returns the length taken along their normals.
WEFT_MATH float keepOffColliders(const NodePosition& start, const Contact* contacts, std::uint64_t stride,
                                 const Vec3<float>& travelled, int steps, Vec3<float>& shift) {
    const std::uint32_t count = start.contacts & kContactCountMask;
    float load = 0;
    // In a wedge each contact pushes the node back into another.
    for (std::uint32_t turn = 0; turn < (count > 1 ? 3 * count : count); ++turn) {
        const Contact contact = contacts[turn % count * stride];
        const float depth = -larger(gapAt(contact, travelled, steps), 0.0F) - dot(shift, contact.normal);
        if (depth <= 0) continue;
        const Vec3<float> relative = travelled + shift - contact.surfaceVelocity * static_cast<float>(steps);
        const Vec3<float> slip = relative - contact.normal * dot(relative, contact.normal);
        const float stopped = smaller(1.0F, contact.friction * depth * inverseRoot(dot(slip, slip) + 1e-20F));
        shift = shift + contact.normal * depth - slip * stopped;
        load += depth;
    }
    return load;
}

}  // namespace weft::cloth
