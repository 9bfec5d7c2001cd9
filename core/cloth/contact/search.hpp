#pragma once

// Lists every pair that could come within its gap while each node stays near a straight-line forecast.

#include "core/cloth/contact/sieve.hpp"
#include "core/cloth/contact/team.hpp"
#include "core/cloth/contact/tree.hpp"

namespace weft::cloth {

template <class Team>
class PairSearch {
public:
    WEFT_TEAM PairSearch(Team& team, const ContactBatch& batch, ContactProgress& progress)
        : team_(team),
          constants_(batch.constants),
          arrays_(batch.arrays),
          progress_(progress),
          window_(static_cast<float>(progress.window)) {}

    /// Returns false, with the sizes needed, if a list is too short.
    WEFT_TEAM bool run() {
        fitCells();
        std::uint32_t level = 0;
        do {
            fitGroups(++level);
        } while (groupCount(constants_.cellCount, level) > Team::kWidestTop);
        progress_.fixedBoxesKnown = 1;

        std::uint32_t longest = pairTopGroups(level);
        for (; level > 0 && longest <= arrays_.room.candidates; --level)
            longest = pairChildren(level, longest);
        if (longest > arrays_.room.candidates) {
            progress_.needed.candidates = longest;
            return false;
        }
        return listPairs(longest);
    }

private:
    using Crew = typename Team::Crew;

    [[nodiscard]] WEFT_TEAM float entries(std::uint32_t longest) const {
        return static_cast<float>(longest * arrays_.crews);
    }

    [[nodiscard]] WEFT_TEAM Lengths* lengthsOf(std::uint32_t level) const {
        return arrays_.candidateLengths + level % 2 * arrays_.crews;
    }

    [[nodiscard]] WEFT_TEAM ListExtent extentOf(std::uint32_t level, std::uint32_t longest) const {
        return {lengthsOf(level), 0, longest, arrays_.room.candidates};
    }

    [[nodiscard]] WEFT_TEAM std::uint32_t staleCells() const {
        return progress_.fixedBoxesKnown != 0 ? constants_.movingCells : constants_.cellCount;
    }

    [[nodiscard]] WEFT_TEAM MovingBox* boxesOf(std::uint32_t level) const {
        return arrays_.boxes + firstBoxOf(constants_.cellCount, level);
    }

    [[nodiscard]] WEFT_TEAM IndexPair* candidatesOf(std::uint32_t level) const {
        return arrays_.candidates + level % 2 * arrays_.crews * arrays_.room.candidates;
    }

    [[nodiscard]] WEFT_TEAM MovingBox boxOfNode(std::uint32_t node) const {
        const Vec3<float> start = arrays_.whereabouts[node];
        return boxOfWay(start, mulAdd(arrays_.paths[node].move, window_, start));
    }

    WEFT_TEAM void fitCells() {
        const std::uint32_t cells = staleCells();
        const std::uint32_t nodes = constants_.movingNodes;
        forAll(team_, cells > nodes ? cells : nodes, 20, [&](std::uint32_t index, Crew&) {
            if (index < nodes)
                arrays_.forecasts[index] = {arrays_.paths[index].place, arrays_.paths[index].move};
            if (index >= cells) return;
            const NodeSet cell = arrays_.cells[index];
            MovingBox box = boxOfNode(cell.node[0]);
            WEFT_UNROLL
            for (int i = 1; i < 4; ++i) box = joined(box, boxOfNode(cell.node[i]));
            const float rounding = 1e-6F * (largestComponent(arrays_.whereabouts[cell.node[0]]) +
                                            window_ * largestComponent(arrays_.paths[cell.node[0]].move));
            const float stray = index < constants_.movingCells ? progress_.stray : 0;
            const float halfThickness = arrays_.pieces[arrays_.traits[cell.node[0]].piece].halfThickness;
            arrays_.boxes[index] = widened(box, halfThickness + stray + rounding + kLeastClearance);
        });
    }

    WEFT_TEAM void fitGroups(std::uint32_t level) {
        const MovingBox* const children = boxesOf(level - 1);
        MovingBox* const groups = boxesOf(level);
        const std::uint32_t lastChild = groupCount(constants_.cellCount, level - 1) - 1;
        forAll(team_, groupCount(staleCells(), level), 20, [&](std::uint32_t group, Crew&) {
            const std::uint32_t first = group * kFanOut;
            MovingBox box = children[first];
            WEFT_UNROLL
            for (std::uint32_t i = 1; i < kFanOut; ++i) {
                box = joined(box, children[first + i < lastChild ? first + i : lastChild]);
            }
            groups[group] = box;
        });
    }

    /// Of two groups in order, the first must hold cloth, and the second be at least this one.
    [[nodiscard]] WEFT_TEAM std::uint32_t firstPartner(std::uint32_t group, std::uint32_t level) const {
        if (group >= groupCount(constants_.clothCells, level)) return ~0U;
        return constants_.selfContact ? group : constants_.clothCells >> (kFanOutBits * level);
    }

    /// Lists `group` with each of the eight from `others` on that it may meet.
    WEFT_TEAM void pairWithEight(std::uint32_t level, const MovingBox* boxes, std::uint32_t group,
                                 const MovingBox& box, std::uint32_t others, Crew& crew) const {
        const std::uint32_t first = firstPartner(group, level);
        const std::uint32_t end = groupCount(constants_.cellCount, level);
        std::uint32_t hits = 0;
        std::uint32_t count = 0;
        WEFT_UNROLL
        for (std::uint32_t i = 0; i < kFanOut; ++i) {
            // All eight are loaded, with no branch between them.
            const std::uint32_t other = others + i < end ? others + i : others;
            const bool hit = mayMeet(box, loadWhole(boxes[other])) && others + i >= first && others + i < end;
            hits |= (hit ? 1U : 0U) << i;
            count += hit ? 1U : 0U;
        }
        if (count == 0) return;
        const std::uint32_t length = crew.append(0, count);
        if (length + count > arrays_.room.candidates) return;
        IndexPair* entry = candidatesOf(level) + crew.index() * arrays_.room.candidates + length;
        for (; hits != 0; hits &= hits - 1) *entry++ = {group, others + lowestBit(hits)};
    }

    WEFT_TEAM std::uint32_t pairTopGroups(std::uint32_t level) {
        const MovingBox* const boxes = boxesOf(level);
        const std::uint32_t runs = groupCount(constants_.cellCount, level + 1);
        const std::uint32_t groups = groupCount(constants_.clothCells, level);
        const std::uint32_t count = groups * runs;
        const auto pairUp = [&](Crew& crew) {
            crew.forEach(count, [&](std::uint32_t index) {
                const std::uint32_t group = index % groups;
                const std::uint32_t run = index / groups;
                if (run >= group / kFanOut)
                    pairWithEight(level, boxes, group, boxes[group], run * kFanOut, crew);
            });
        };
        return team_.work(20.0F * static_cast<float>(count), lengthsOf(level), pairUp).longest.of[0];
    }

    WEFT_TEAM std::uint32_t pairChildren(std::uint32_t level, std::uint32_t longest) {
        const MovingBox* const groups = boxesOf(level);
        const MovingBox* const children = boxesOf(level - 1);
        const std::uint32_t end = groupCount(constants_.clothCells, level - 1);
        const auto pairUp = [&](Crew& crew) {
            crew.forEachIn(extentOf(level, longest), kFanOut, entryOf(candidatesOf(level)),
                           [&](const IndexPair& pair, std::uint32_t, std::uint32_t way) {
                               const std::uint32_t child = pair.first * kFanOut + way;
                               if (child >= end) return;
                               const MovingBox box = children[child];
                               if (mayMeet(box, groups[pair.second])) {
                                   pairWithEight(level - 1, children, child, box, pair.second * kFanOut,
                                                 crew);
                               }
                           });
        };
        return team_.work(100.0F * entries(longest), lengthsOf(level - 1), pairUp).longest.of[0];
    }

    WEFT_TEAM bool listPairs(std::uint32_t longest) {
        const auto sift = [&](Crew& crew) {
            const PairSieve<Crew> sieve(constants_, arrays_, window_, progress_.stray, crew);
            crew.forEachIn(
                extentOf(0, longest), 1, entryOf(candidatesOf(0)),
                [&](const IndexPair& cells, std::uint32_t, std::uint32_t) { sieve.suspect(cells); });
        };
        const Lengths suspects = team_.work(100.0F * entries(longest), arrays_.suspectLengths, sift).longest;
        if (!pairsFit(suspects)) return false;
        const auto measure = [&](Crew& crew) {
            const PairSieve<Crew> sieve(constants_, arrays_, window_, progress_.stray, crew);
            sieve.template measureSuspects<PairKind::VertexTriangle>(suspects.of[0]);
            sieve.template measureSuspects<PairKind::EdgeEdge>(suspects.of[1]);
        };
        progress_.pairs =
            team_.work(60.0F * entries(suspects.of[0] + suspects.of[1]), arrays_.pairLengths, measure)
                .longest;
        return pairsFit(progress_.pairs);
    }

    WEFT_TEAM bool pairsFit(const Lengths& longest) {
        progress_.needed.pairs[0] = longest.of[0];
        progress_.needed.pairs[1] = longest.of[1];
        return longest.of[0] <= arrays_.room.pairs[0] && longest.of[1] <= arrays_.room.pairs[1];
    }

    Team& team_;
    const ContactConstants& constants_;
    const ContactArrays& arrays_;
    ContactProgress& progress_;
    const float window_;
};

}  // namespace weft::cloth
