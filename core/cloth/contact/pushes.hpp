#pragma once

// Looks at a pair or a stitch as the batch now ends, and says how it should be pushed.

#include "core/cloth/contact/proximity.hpp"
#include "core/cloth/contact/team.hpp"

namespace weft::cloth {

constexpr std::uint32_t kLastRound = 32;  ///< it only looks, and pushes nothing

/// Flags of a round.
constexpr std::uint32_t kUrgent = 1;
constexpr std::uint32_t kFailed = 2;

template <class Crew>
class PushFinder {
public:
    WEFT_TEAM PushFinder(const ContactBatch& batch, std::uint32_t parity, std::uint32_t round, Crew& crew)
        : batch_(batch), arrays_(batch.arrays), parity_(parity), round_(round), crew_(crew) {}

    /// Unless `everywhere`, only those that the last round moved.
    template <PairKind Kind>
    WEFT_TEAM void lookAtPairs(std::uint32_t longest, bool everywhere) const {
        constexpr int kKind = static_cast<int>(Kind);
        crew_.forEachIn({arrays_.pairLengths, kKind, longest, arrays_.room.pairs[kKind]}, 1,
                        [&](std::uint32_t place, std::uint32_t) {
                            const NodeSet nodes = loadWhole(arrays_.pairs[kKind][place]);
                            if (everywhere || hasMoved(nodes))
                                lookAtPair<Kind>(nodes, arrays_.notes[kKind][place]);
                        });
    }

    WEFT_TEAM void lookAtStitches() const {
        crew_.forEach(batch_.constants.stitchCount,
                      [&](std::uint32_t index) { lookAtStitch(arrays_.stitches[index]); });
    }

private:
    [[nodiscard]] WEFT_TEAM bool hasMoved(const NodeSet& nodes) const {
        bool moved = false;
        WEFT_UNROLL
        for (const std::uint32_t node : nodes.node) moved |= arrays_.rounds[node] == round_;
        return moved;
    }

    template <PairKind Kind>
    WEFT_TEAM void lookAtPair(const NodeSet& nodes, PairNotes& notes) const {
        const PairPath path = pathOf(nodes, arrays_.paths);
        const PairShape end = advanced(path.start, path.move, 1);
        const auto clearanceAlong = [&](const Vec3<float>& normal) {
            return smaller(slabWidth<Kind>(normal, path.start), slabWidth<Kind>(normal, end));
        };
        const PairNotes noted = loadWhole(notes);
        const float gap = smaller(noted.gap, path.allowance);
        if (clearanceAlong(noted.normal) > larger(gap, kLeastClearance)) return;

        Nearest nearest = nearestOf<Kind>(end);
        notes.normal = nearest.normal;
        float clearance = clearanceAlong(nearest.normal);
        bool collides = false;
        if (clearance < larger(0.4F * gap, 2 * kLeastClearance)) {
            const float wanted =
                larger(0.4F * smaller(gap, nearestOf<Kind>(path.start).distance), kLeastClearance);
            if (clearance < wanted) {
                Nearest first;
                collides = !staysClear<Kind>(path.start, path.move, wanted, 16, first);
                if (collides) nearest = first;
                clearance = wanted;
            }
        }
        if (!collides && nearest.distance >= gap) return;

        const float before = larger(0.0F, dot(nearest.normal, separation(nearest.weights, path.start)));
        const float after = dot(nearest.normal, separation(nearest.weights, end));
        const bool sinking = after < 0.5F * gap && after < before;
        if (round_ == kLastRound) {
            if (collides || (sinking && after < 0.1F * gap)) fail(nodes);
            return;
        }
        const bool urgent = collides || sinking;
        if (urgent) urge(nodes);
        // Edges that meet at an end of either are also a vertex and a triangle.
        const bool repeated = Kind == PairKind::EdgeEdge &&
                              !(isInterior(nearest.weights[1]) && isInterior(-nearest.weights[3]));
        if (!urgent && (repeated || round_ > 0)) return;

        const float depth = urgent ? rescue(gap, before, after, collides ? clearance : 0)
                                   : before - after + recovery(gap - after);
        if (depth > 0) add(nodes, nearest, depth, separation(nearest.weights, path.move), Kind);
    }

    /// Undoing all of an overlap in one batch would make the cloth bounce.
    [[nodiscard]] WEFT_TEAM float recovery(float overlap) const {
        return smaller(0.5F * overlap, batch_.constants.recovery / batch_.step.pace);
    }

    /// How far a pair in danger is moved apart: well clear of the danger, so that few rounds are needed. If
    /// its proof failed at `clearance`, it moves even if it ends far enough apart.
    [[nodiscard]] WEFT_TEAM float rescue(float gap, float before, float after, float clearance) const {
        const float target = smaller(0.8F * gap, before + recovery(magnitude(gap - before)));
        return larger(target - after, 0.5F * clearance);
    }

    WEFT_TEAM void lookAtStitch(const SolverStitch& stitch) const {
        constexpr std::uint32_t kRounds = 4;  // after these, contact has the last word
        if (round_ >= kRounds) return;
        const PairPath path = pathOf(stitch.nodes, arrays_.paths);
        Nearest nearest{{}, 0, {1, stitch.share - 1, -stitch.share, 0}};
        setDirection(nearest, separation(nearest.weights, advanced(path.start, path.move, 1)));
        const float open = withinUnit(1 - quotient(*batch_.time, stitch.closingTime));
        const float excess =
            nearest.distance - stitch.endLength - open * (stitch.startLength - stitch.endLength);
        if (excess <= 0) return;
        if (open == 0 && excess > 0.4F * stitch.endLength) urge(stitch.nodes);
        const float pull = smaller(excess, batch_.constants.stitchPull / batch_.step.pace);
        add(stitch.nodes, nearest, -pull, {}, PairKind::VertexTriangle);
    }

    [[nodiscard]] WEFT_TEAM bool isCloth(std::uint32_t node) const {
        return node < batch_.constants.clothNodes;
    }

    WEFT_TEAM void urge(const NodeSet& nodes) const {
        crew_.raise(kUrgent);
        WEFT_UNROLL
        for (const std::uint32_t node : nodes.node) {
            if (isCloth(node)) markShared(arrays_.sums[node].urgent, 1);
        }
    }

    WEFT_TEAM void fail(const NodeSet& nodes) const {
        crew_.raise(kFailed);
        if (!batch_.lastResort) return;
        lowerShared(*batch_.crush, faultCode(batch_.index, lowerEnd(nodes)));
        WEFT_UNROLL
        for (const std::uint32_t node : nodes.node)
            markShared(arrays_.traits[node].flags, NodeTraits::kTangled);
    }

    WEFT_TEAM void add(const NodeSet& nodes, const Nearest& nearest, float depth, const Vec3<float>& slip,
                       PairKind kind) const {
        const std::uint32_t length = crew_.append(0, 1);
        if (length >= arrays_.room.pushes) return;
        const auto& weights = nearest.weights;
        pushesOf(arrays_, parity_, round_)[crew_.index() * arrays_.room.pushes + length] = {
            nodes,          {weights[0], weights[1], weights[2], weights[3]},
            nearest.normal, depth,
            slip,           static_cast<std::uint32_t>(kind)};
        WEFT_UNROLL
        for (int i = 0; i < 4; ++i) {
            if (weights[i] == 0 || !isCloth(nodes.node[i])) continue;
            addShared(arrays_.sums[nodes.node[i]].weight,
                      1 + roundToWord(magnitude(weights[i]) * NodeSums::kWeightScale));
        }
    }

    const ContactBatch& batch_;
    const ContactArrays& arrays_;
    const std::uint32_t parity_;
    const std::uint32_t round_;
    Crew& crew_;
};

}  // namespace weft::cloth
