#pragma once

// From two cells that may meet to the pairs of their parts that may. Suspects are listed first and measured
// afterwards, so that the threads of a warp all have one to measure.

#include "core/cloth/contact/cell_pair.hpp"

namespace weft::cloth {

template <class Crew>
class PairSieve {
public:
    WEFT_TEAM PairSieve(const ContactConstants& constants, const ContactArrays& arrays, float window,
                        float stray, Crew& crew)
        : constants_(constants), arrays_(arrays), window_(window), stray_(stray), crew_(crew) {}

    WEFT_TEAM void suspect(const IndexPair& cells) const {
        const NodeSet a = loadWhole(arrays_.cells[cells.first]);
        const NodeSet b = loadWhole(arrays_.cells[cells.second]);
        const Word ownedByA = arrays_.cellParts[cells.first].owned;
        const Word ownedByB = arrays_.cellParts[cells.second].owned;
        const CellSeparation separation(a, b, arrays_.paths, window_,
                                        thicknessAt(b.node[0]) + strayAt(b.node[0]));
        if (separation.whollyApart()) return;
        const bool same = cells.first == cells.second;
        listVertexPairs(a, b, nearVertices(separation, ownedByA, ownedByB, same));
        listEdgePairs(a, b, nearEdges(separation, ownedByA, ownedByB, same));
    }

    template <PairKind Kind>
    WEFT_TEAM void measureSuspects(std::uint32_t longest) const {
        constexpr int kKind = static_cast<int>(Kind);
        crew_.forEachIn({arrays_.suspectLengths, kKind, longest, arrays_.room.pairs[kKind]}, 1,
                        entryOf(arrays_.suspects[kKind]),
                        [&](const NodeSet& nodes, std::uint32_t, std::uint32_t) { measure<Kind>(nodes); });
    }

private:
    /// These two are for a pair of cloth and whatever has `node`.
    [[nodiscard]] WEFT_TEAM float thicknessAt(std::uint32_t node) const {
        return constants_.thickest * (node < constants_.clothNodes ? 1.0F : 0.5F);
    }

    [[nodiscard]] WEFT_TEAM float strayAt(std::uint32_t node) const {
        return stray_ * (node < constants_.movingNodes ? 2.0F : 1.0F) + kLeastClearance;
    }

    /// Bit 8 s + 2 i + h: corner i of side s, and triangle h of the other.
    WEFT_TEAM static Word nearVertices(const CellSeparation& separation, Word ownedByA, Word ownedByB,
                                       bool same) {
        Word near = 0;
        for (Word corners = (ownedByA & 15U) | (same ? 0 : (ownedByB & 15U) << 4U); corners != 0;
             corners &= corners - 1) {
            const Word corner = lowestBit(corners);
            const Word halves = (corner < 4 ? ownedByB : ownedByA) >> CellParts::kFirstTriangle;
            const Word vertex = 1U << corner % 4;
            for (Word half = 0; half < 2; ++half) {
                const Word triangle = half == 0 ? 0b0111U : 0b1101U;
                const Word pairs = corner < 4 ? cornerPairs(vertex, triangle) : cornerPairs(triangle, vertex);
                near |= (separation.mayTouch(pairs) ? halves >> half & 1U : 0U) << (2 * corner + half);
            }
        }
        return near;
    }

    /// Bit 5 i + j: edge i of the first cell, and edge j of the second.
    WEFT_TEAM static Word nearEdges(const CellSeparation& separation, Word ownedByA, Word ownedByB,
                                    bool same) {
        Word near = 0;
        for (Word mine = ownedByA >> CellParts::kFirstEdge & 31U; mine != 0; mine &= mine - 1) {
            const Word edge = lowestBit(mine);
            for (Word others = same ? mine : ownedByB >> CellParts::kFirstEdge & 31U; others != 0;
                 others &= others - 1) {
                const Word pairs =
                    cornerPairs(CellParts::edgeCorners(edge), CellParts::edgeCorners(lowestBit(others)));
                near |= (separation.mayTouch(pairs) ? 1U : 0U) << (5 * edge + lowestBit(others));
            }
        }
        return near;
    }

    /// A choice, since an index would put the cell in a GPU's slow memory.
    WEFT_TEAM static std::uint32_t cornerOf(const NodeSet cell, std::uint32_t corner) {
        const std::uint32_t low = corner % 2 == 0 ? cell.node[0] : cell.node[1];
        const std::uint32_t high = corner % 2 == 0 ? cell.node[2] : cell.node[3];
        return corner < 2 ? low : high;
    }

    /// Room for a suspect for each bit of `near`, or null.
    [[nodiscard]] WEFT_TEAM NodeSet* reserve(int kind, Word near) const {
        if (near == 0) return nullptr;
        const std::uint32_t length = crew_.append(kind, bitCount(near));
        if (length + bitCount(near) > arrays_.room.pairs[kind]) return nullptr;
        return arrays_.suspects[kind] + crew_.index() * arrays_.room.pairs[kind] + length;
    }

    WEFT_TEAM void listVertexPairs(const NodeSet& a, const NodeSet& b, Word near) const {
        for (NodeSet* entry = reserve(0, near); entry != nullptr && near != 0; near &= near - 1) {
            const Word which = lowestBit(near);
            const auto ofFace = [&](Word corner) {
                return which < 8 ? cornerOf(b, corner) : cornerOf(a, corner);
            };
            const std::uint32_t vertex = which < 8 ? cornerOf(a, which / 2) : cornerOf(b, which / 2 - 4);
            *entry++ = {{vertex, ofFace(0), ofFace(1 + 2 * (which % 2)), ofFace(2)}};
        }
    }

    WEFT_TEAM void listEdgePairs(const NodeSet& a, const NodeSet& b, Word near) const {
        for (NodeSet* entry = reserve(1, near); entry != nullptr && near != 0; near &= near - 1) {
            const Word mine = lowestBit(near) / 5;
            const Word other = lowestBit(near) % 5;
            *entry++ = {{cornerOf(a, CellParts::edgeStart(mine)), cornerOf(a, CellParts::edgeEnd(mine)),
                         cornerOf(b, CellParts::edgeStart(other)), cornerOf(b, CellParts::edgeEnd(other))}};
        }
    }

    /// The distance that a pair keeps, or 0 if it is ignored.
    template <PairKind Kind>
    [[nodiscard]] WEFT_TEAM float gapOf(const NodeSet& nodes) const {
        constexpr float kSeamShare = 0.4F;  // of the thickness, so that a seam can close within it
        constexpr float kNeighbourShare =
            0.5F;  // of the distance at rest, so that the rest shape has no force
        NodeTraits traits[4];
        WEFT_UNROLL
        for (int i = 0; i < 4; ++i) traits[i] = loadWhole(arrays_.traits[nodes.node[i]]);
        if (onBothSides<Kind>(traits, NodeTraits::kTangled)) return 0;
        float gap =
            arrays_.pieces[traits[0].piece].halfThickness + arrays_.pieces[traits[3].piece].halfThickness;
        if (onBothSides<Kind>(traits, NodeTraits::kSewn)) gap *= kSeamShare;
        // Nothing can keep pins and colliders apart, but if they cross that must be known.
        if (traits[0].mobility + traits[1].mobility + traits[2].mobility + traits[3].mobility == 0) {
            gap = 8 * kLeastClearance;
        }
        if (traits[0].piece != traits[3].piece) return gap;
        const RestPlace* const places = arrays_.restPlaces;
        const Vec3<float> first = places[nodes.node[0]].whereabouts;
        const Vec3<float> toLast = places[nodes.node[3]].whereabouts - first;
        const float neighbourhood =
            gap / kNeighbourShare + 2 * constants_.longestEdge + 1e-6F * largestComponent(first);
        if (dot(toLast, toLast) > neighbourhood * neighbourhood) return gap;
        const auto offsetTo = [&](int i) {
            return offsetBetween(places[nodes.node[0]].place, places[nodes.node[i]].place);
        };
        const PairShape rest{{offsetTo(1), offsetTo(2), offsetTo(3)}};
        gap = smaller(gap, kNeighbourShare * nearestOf<Kind>(rest).distance);
        return gap < 8 * kLeastClearance ? 0 : gap;
    }

    template <PairKind Kind>
    WEFT_TEAM void measure(const NodeSet& nodes) const {
        const PairPath path = pathOf(nodes, arrays_.paths);
        const Vec3<float> normal = nearestOf<Kind>(advanced(path.start, path.move, 0.5F * window_)).normal;
        const std::uint32_t last = higherEnd(nodes);
        const float width = smaller(slabWidth<Kind>(normal, path.start),
                                    slabWidth<Kind>(normal, advanced(path.start, path.move, window_))) -
                            strayAt(last);
        if (width > thicknessAt(last)) return;
        const float gap = gapOf<Kind>(nodes);
        if (gap == 0 || width > gap) return;
        constexpr int kKind = static_cast<int>(Kind);
        const std::uint32_t length = crew_.append(kKind, 1);
        if (length >= arrays_.room.pairs[kKind]) return;
        const std::uint32_t place = crew_.index() * arrays_.room.pairs[kKind] + length;
        arrays_.pairs[kKind][place] = nodes;
        arrays_.notes[kKind][place] = {normal, gap};
    }

    const ContactConstants& constants_;
    const ContactArrays& arrays_;
    const float window_;
    const float stray_;
    Crew& crew_;
};

}  // namespace weft::cloth
