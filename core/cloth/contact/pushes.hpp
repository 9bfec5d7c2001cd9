#pragma once

// Looks at a pair or a stitch as the batch now ends, and says how it should be pushed.

#include "core/cloth/contact/four_paths.hpp"
#include "core/cloth/contact/proximity.hpp"
#include "core/cloth/contact/zones.hpp"

namespace weft::cloth {

/// From this round on nothing is pushed. Pairs that still fail ask for a shorter batch, or else form zones.
constexpr std::uint32_t kFirstZoneRound = 32;
/// This round gives up the pairs that fail. It is also the one after zones have stopped growing.
constexpr std::uint32_t kLastRound = 255;

/// Flags of a round.
constexpr std::uint32_t kUrgent = 1;  ///< nodes are to be moved
constexpr std::uint32_t kFailed = 2;

template <class Crew>
class PushFinder {
public:
    WEFT_TEAM PushFinder(const ContactBatch& batch, std::uint32_t parity, std::uint32_t round, Crew& crew)
        : batch_(batch), arrays_(batch.arrays), parity_(parity), round_(round), crew_(crew) {}

    /// After round 0, only those that the last round moved. Most are quickly seen to be far apart. The rest
    /// are set aside first, so that the threads of a warp all have one to look at.
    WEFT_TEAM void lookAtPairs(const Lengths& longest) const {
        setNearPairsAside<PairKind::VertexTriangle>(longest.of[0]);
        setNearPairsAside<PairKind::EdgeEdge>(longest.of[1]);
        crew_.forEachOwn(1, [&](std::uint32_t index) {
            const std::uint32_t entry = nearPairs()[index];
            if (entry % 2 == 0) {
                lookAtPair<PairKind::VertexTriangle>(loadWhole(arrays_.pairs[0][entry / 2]),
                                                     arrays_.notes[0][entry / 2]);
            } else {
                lookAtPair<PairKind::EdgeEdge>(loadWhole(arrays_.pairs[1][entry / 2]),
                                               arrays_.notes[1][entry / 2]);
            }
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

    [[nodiscard]] WEFT_TEAM std::uint32_t* nearPairs() const {
        return arrays_.nearPairs + crew_.index() * (arrays_.room.pairs[0] + arrays_.room.pairs[1]);
    }

    template <PairKind Kind>
    WEFT_TEAM void setNearPairsAside(std::uint32_t longest) const {
        constexpr int kKind = static_cast<int>(Kind);
        struct Entry {
            NodeSet nodes;
            PairNotes notes;
        };
        const auto fetch = [&](std::uint32_t place) {
            return Entry{loadOnce(arrays_.pairs[kKind][place]),
                         round_ == 0 ? loadOnce(arrays_.notes[kKind][place]) : PairNotes{}};
        };
        const auto sift = [&](const Entry& entry, std::uint32_t place, std::uint32_t) {
            const bool near = round_ == 0 ? !staysParted<Kind>(entry.nodes, arrays_.paths, entry.notes.normal,
                                                               entry.notes.gap)
                                          : round_ == kLastRound || hasMoved(entry.nodes);
            if (near) nearPairs()[crew_.append(1, 1)] = 2 * place + kKind;
        };
        crew_.forEachIn({arrays_.pairLengths, kKind, longest, arrays_.room.pairs[kKind]}, 1, fetch, sift);
    }

    template <PairKind Kind>
    WEFT_TEAM void lookAtPair(const NodeSet& nodes, PairNotes& notes) const {
        const PairPath path = pathOf(nodes, arrays_.paths);
        const PairShape end = advanced(path.start, path.move, 1);
        const float gap = smaller(notes.gap, path.allowance);
        const Nearest nearest = nearestOf<Kind>(end);
        notes.normal = nearest.normal;
        const float clearance =
            smaller(slabWidth<Kind>(nearest.normal, path.start), slabWidth<Kind>(nearest.normal, end));
        const float danger = larger(0.3F * gap, 3 * kLeastClearance);
        if (clearance < danger && wasRescued<Kind>(nodes, path, gap, danger, nearest)) return;

        // Edges that meet at an end of either are also a vertex and a triangle.
        const bool repeated = Kind == PairKind::EdgeEdge &&
                              !(isInterior(nearest.weights[1]) && isInterior(-nearest.weights[3]));
        if (round_ > 0 || repeated || nearest.distance >= gap) return;
        add(nodes, nearest, recovery(gap - nearest.distance), separation(nearest.weights, path.move),
            static_cast<std::uint32_t>(Kind));
    }

    /// Deals with a pair that may collide on its way, or that ends within `danger` and nearer than it
    /// started. Returns false if it does neither. `nearest` is at its end.
    template <PairKind Kind>
    [[nodiscard]] WEFT_TEAM bool wasRescued(const NodeSet& nodes, const PairPath& path, float gap,
                                            float danger, Nearest nearest) const {
        const float before = nearestOf<Kind>(path.start).distance;
        const float clearance = larger(0.2F * smaller(gap, before), kLeastClearance);
        Nearest hit;
        const bool collides = !staysClear<Kind>(path.start, path.move, clearance, 64, hit);
        if (round_ >= kFirstZoneRound) {
            // The rounding of a collider's move must not count as sinking.
            const float deepest = smaller(larger(0.1F * gap, 2 * kLeastClearance), 0.999F * before);
            if (collides || nearest.distance < deepest) fail(nodes);
            return true;
        }
        // Later rounds ask for less and less recovery, since a wedged pair may have no room for any.
        const float ambition = round_ < 2 ? 1 : quotient(2, static_cast<float>(round_ * round_));
        const float tolerated = round_ >= 2 && before > 0.5F * danger ? 0.95F * before : before;
        if (!collides && nearest.distance >= smaller(danger, tolerated)) return false;

        if (collides) nearest = hit;
        const float after =
            dot(nearest.normal, separation(nearest.weights, advanced(path.start, path.move, 1)));
        const float target = smaller(0.5F * gap, before + ambition * recovery(magnitude(gap - before)));
        // A pair that only grazes ends far enough apart, and must still be moved.
        const float depth = larger(target - after, 0.5F * clearance);
        urge(nodes);
        add(nodes, nearest, depth, separation(nearest.weights, path.move),
            static_cast<std::uint32_t>(Kind) | Push::kRescue);
        return true;
    }

    /// Of an overlap, in one batch.
    [[nodiscard]] WEFT_TEAM float recovery(float overlap) const {
        return smaller(kRecoveryShare * overlap, batch_.constants.recovery / batch_.step.pace);
    }

    WEFT_TEAM void lookAtStitch(const SolverStitch& stitch) const {
        constexpr std::uint32_t kRounds = 6;  // after these, contact has the last word
        if (round_ >= kRounds) return;
        const PairPath path = pathOf(stitch.nodes, arrays_.paths);
        Nearest nearest{{}, 0, {1, stitch.share - 1, -stitch.share, 0}};
        setDirection(nearest, separation(nearest.weights, advanced(path.start, path.move, 1)));
        const float open = withinUnit(1 - quotient(*batch_.time, stitch.closingTime));
        const float excess =
            nearest.distance - stitch.endLength - open * (stitch.startLength - stitch.endLength);
        // While it closes it also holds back, or the panels would coast into each other.
        const bool isSlack = excess < 0 && open == 0;
        if (isSlack || (round_ > 0 && excess < 0.3F * stitch.endLength)) return;
        urge(stitch.nodes);
        const float most = batch_.constants.stitchPull;
        add(stitch.nodes, nearest, -larger(-most, smaller(excess, most)), {stitch.give, 0, 0}, Push::kStitch);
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
        if (round_ < kLastRound) {
            if (proposeZone(batch_, nodes)) crew_.raise(kUrgent);
            return;
        }
        lowerShared(*batch_.crush, faultCode(batch_.index, lowerEnd(nodes)));
        WEFT_UNROLL
        for (const std::uint32_t node : nodes.node)
            markShared(arrays_.traits[node].flags, NodeTraits::kTangled);
    }

    WEFT_TEAM void add(const NodeSet& nodes, const Nearest& nearest, float depth, const Vec3<float>& slip,
                       std::uint32_t kind) const {
        const std::uint32_t length = crew_.append(0, 1);
        if (length >= arrays_.room.pushes) return;
        const auto& weights = nearest.weights;
        pushesOf(arrays_, parity_, round_)[crew_.index() * arrays_.room.pushes + length] = {
            nodes, {weights[0], weights[1], weights[2], weights[3]}, nearest.normal, depth, slip, kind};
        if (kind == Push::kStitch) return;
        WEFT_UNROLL
        for (int i = 0; i < 4; ++i) {
            if (weights[i] == 0 || !isCloth(nodes.node[i])) continue;
            addShared(arrays_.sums[nodes.node[i]].weight,
                      1 + roundToWord(magnitude(weights[i]) * claimOf(depth) * NodeSums::kWeightScale));
        }
    }

    const ContactBatch& batch_;
    const ContactArrays& arrays_;
    const std::uint32_t parity_;
    const std::uint32_t round_;
    Crew& crew_;
};

}  // namespace weft::cloth
