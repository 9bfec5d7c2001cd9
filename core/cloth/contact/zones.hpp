#pragma once

// The last resort, when pushes cannot part a pair even in the shortest batch: all its nodes take the move of
// one of them, which leaves the pair as it started. Such zones merge until no pair fails. Only a pair between
// things that cannot be given the same move is then left.

#include "core/cloth/contact/records.hpp"

namespace weft::cloth {

/// A zone is named by a rank, in the top two bits, and the node that leads it. The least name wins, so
/// cloth follows pins and colliders, and then cloth that lies on a plane or a sphere.
constexpr Word kNoZone = ~Word{0};
constexpr Word kLeaderBits = kNoZone >> 2U;

WEFT_TEAM bool isNearCollider(const ContactBatch& batch, std::uint32_t node) {
    return batch.contacts != nullptr && (batch.before[node].contacts & kContactCountMask) != 0;
}

WEFT_TEAM Word zoneOf(const ContactBatch& batch, std::uint32_t node) {
    if (node >= batch.constants.clothNodes) return node;
    const NodeSums& sums = batch.arrays.sums[node];
    if (sums.zone != kNoZone) return sums.zone;
    if (sums.mobility == 0) return node;
    return (isNearCollider(batch, node) ? 1U : 2U) << 30U | node;
}

/// Near a plane or a sphere it is the surface's, which keeps every follower off that too.
WEFT_TEAM Vec3<float> moveAsLeader(const ContactBatch& batch, std::uint32_t node) {
    if (!isNearCollider(batch, node)) return batch.arrays.paths[node].move;
    return batch.contacts[std::uint64_t{node} * batch.nodeStride].surfaceVelocity *
           (static_cast<float>(batch.step.steps) * batch.constants.unitsPerQuantum);
}

/// Proposes the least of a pair's zones to its nodes, as the complement in NodeSums::urgent. Returns whether
/// that is news to any.
WEFT_TEAM bool proposeZone(const ContactBatch& batch, const NodeSet& nodes) {
    Word least = kNoZone;
    for (const std::uint32_t node : nodes.node)
        least = zoneOf(batch, node) < least ? zoneOf(batch, node) : least;
    bool isNews = false;
    for (const std::uint32_t node : nodes.node) {
        if (node >= batch.constants.clothNodes) continue;
        NodeSums& sums = batch.arrays.sums[node];
        if (sums.zone == kNoZone) batch.arrays.zoneMoves[node] = moveAsLeader(batch, node);
        raiseShared(sums.urgent, ~least);
        isNews |= sums.mobility > 0 && least != sums.zone;
    }
    return isNews;
}

WEFT_TEAM Vec3<float> moveOfZone(const ContactBatch& batch, Word zone) {
    const std::uint32_t leader = zone & kLeaderBits;
    return leader < batch.constants.clothNodes ? batch.arrays.zoneMoves[leader]
                                               : batch.arrays.paths[leader].move;
}

}  // namespace weft::cloth
