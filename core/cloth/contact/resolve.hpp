#pragma once

// Corrects the end of a batch, round by round, until every pair provably stays apart on the straight way
// there.

#include "core/cloth/contact/impulses.hpp"
#include "core/cloth/contact/pushes.hpp"
#include "core/cloth/contact/search.hpp"
#include "core/cloth/math/patch.hpp"

namespace weft::cloth {

WEFT_MATH Vec3<Word> wrapped(const Vec3<std::int64_t>& grains) {
    return {static_cast<Word>(grains.x), static_cast<Word>(grains.y), static_cast<Word>(grains.z)};
}

WEFT_MATH Vec3<float> whereaboutsOf(const Vec3<std::int64_t>& grains, const ContactConstants& constants) {
    const Vec3<std::int64_t> offset = grains - constants.origin;
    return Vec3<float>{static_cast<float>(offset.x), static_cast<float>(offset.y),
                       static_cast<float>(offset.z)} *
           float{kGrain};
}

/// In grains.
WEFT_MATH Vec3<std::int64_t> placeOnBody(const MeshPose& pose, const Vec3<float>* shapes,
                                         std::uint32_t node) {
    const auto exact = [](const Vec3<float>& a) { return Vec3<double>{a.x, a.y, a.z}; };
    const Vec3<double> from = exact(shapes[pose.from + node]);
    const Vec3<double> point = from + (exact(shapes[pose.to + node]) - from) * pose.share;
    const auto along = [&](int axis, double pivot) {
        return static_cast<std::int64_t>((dot(pose.rotation[axis], point) + pivot) * (1 / double{kGrain}));
    };
    return {along(0, pose.pivot.x), along(1, pose.pivot.y), along(2, pose.pivot.z)};
}

/// Every thread of the team makes its own, and all reach the same `progress`.
template <class Team>
class ContactResolver {
public:
    WEFT_TEAM ContactResolver(Team& team, const ContactBatch& batch, ContactProgress& progress)
        : team_(team),
          batch_(batch),
          constants_(batch.constants),
          arrays_(batch.arrays),
          progress_(progress) {}

    /// After a halt, the state before the batch is whole, and the batch can be taken again.
    WEFT_TEAM void run() {
        ++progress_.rounds;
        const Halt halt = resolve();
        if (halt == Halt::None) {
            ++progress_.age;
            progress_.parity ^= 1U;
            return;
        }
        progress_.halt = halt;
        progress_.haltedBatch = batch_.index;
        progress_.window = 0;
        forAll(team_, constants_.clothNodes, 2, [&](std::uint32_t node, Crew&) {
            countLaps(quadrantsOf(batch_.after[node].low), batch_.before[node].low, batch_.laps[node]);
        });
    }

private:
    using Crew = typename Team::Crew;

    static constexpr std::uint32_t kStrayed = 1;

    WEFT_TEAM Halt resolve() {
        bool stale = loadPaths() == kStrayed || progress_.age >= progress_.window;
        for (std::uint32_t round = 0;; ++round) {
            if (stale && !search()) return Halt::NeedsRoom;
            if (progress_.pairs.of[0] + progress_.pairs.of[1] + constants_.stitchCount == 0)
                return Halt::None;
            // Stitches take a second round as a matter of course.
            if (round > (constants_.stitchCount > 0 ? 1U : 0U)) ++progress_.rounds;
            const Tally found = findPushes(round);
            if ((found.flags & kFailed) != 0) {
                if (!batch_.lastResort) return Halt::NeedsShorterSteps;
                stale = joinZones(round) == kStrayed;
                if ((found.flags & kUrgent) != 0 && round + 1 < kLastRound) continue;
                return giveUp(stale);
            }
            const std::uint32_t longest = found.longest.of[0];
            if (found.flags == 0 && longest == 0) return Halt::None;
            progress_.needed.pushes = longest;
            if (longest > arrays_.room.pushes) return Halt::NeedsRoom;

            sharePushes(round, longest);
            const auto applyPushes = [&](Crew& crew) {
                crew.forEach(constants_.clothNodes,
                             [&](std::uint32_t node) { applySums(node, round, crew); });
            };
            const float effort = 3.0F * static_cast<float>(constants_.clothNodes);
            if (found.flags != kUrgent) {
                team_.finish(effort, applyPushes);  // this moves no node, so the proof stands
                return Halt::None;
            }
            stale = team_.work(effort, nullptr, applyPushes).flags == kStrayed;
        }
    }

    /// More room to stray makes searches rarer and lists longer.
    [[nodiscard]] WEFT_TEAM float nextStray() const {
        constexpr float kBalance = 200;  // looks at pairs for each cell between two searches, by measurement
        const float pairs =
            static_cast<float>((progress_.pairs.of[0] + progress_.pairs.of[1]) * arrays_.crews);
        const float looks =
            pairs * static_cast<float>(progress_.age + 2) / static_cast<float>(constants_.clothCells);
        const float factor = looks < 0.7F * kBalance ? 1.2F : (looks > 1.4F * kBalance ? 0.75F : 1.0F);
        return larger(constants_.leastStray, smaller(factor * progress_.stray, constants_.mostStray));
    }

    /// Looks somewhat farther ahead than the last forecast held.
    WEFT_TEAM bool search() {
        constexpr std::uint32_t kLongestWindow = 256;
        const std::uint32_t wanted = progress_.age + progress_.age / 2 + 2;
        progress_.stray = progress_.window == 0 ? constants_.mostStray : nextStray();
        progress_.window = progress_.window == 0 ? 2 : (wanted < kLongestWindow ? wanted : kLongestWindow);
        progress_.age = 0;
        ++progress_.searches;
        return PairSearch<Team>(team_, batch_, progress_).run();
    }

    WEFT_TEAM void checkForecast(std::uint32_t node, const NodePath& path, Crew& crew) const {
        const Forecast forecast = loadWhole(arrays_.forecasts[node]);
        constexpr float kLongestWay = 8192;  // beyond this, the search's differences of places could wrap
        const Vec3<float> gone = offsetBetween(forecast.from, path.place) + path.move;
        const Vec3<float> error = mulTake(forecast.perBatch, static_cast<float>(progress_.age + 1), gone);
        const bool holds =
            dot(error, error) < progress_.stray * progress_.stray && largestComponent(gone) < kLongestWay;
        if (!holds) crew.raise(kStrayed);
    }

    WEFT_TEAM std::uint32_t loadPaths() {
        std::uint32_t* const lists = arrays_.lastPush + 2 * progress_.parity * constants_.pushLists;
        const auto load = [&](Crew& crew) {
            crew.forEach(constants_.movingNodes, [&](std::uint32_t node) { loadPath(node, crew); });
            crew.forEach(2 * constants_.pushLists, [&](std::uint32_t list) { lists[list] = 0; });
        };
        return team_.work(12.0F * static_cast<float>(constants_.movingNodes), nullptr, load).flags;
    }

    WEFT_TEAM void loadPath(std::uint32_t node, Crew& crew) const {
        const NodeTraits traits = loadWhole(arrays_.traits[node]);
        NodePath path{{}, traits.allowance + constants_.growth * *batch_.time, {}, 0};
        const Vec3<std::int64_t> start = node < constants_.clothNodes
                                             ? startClothNode(node, traits, path.move)
                                             : startBodyNode(node, traits, path.move);
        path.place = wrapped(start);
        checkForecast(node, path, crew);
        arrays_.paths[node] = path;
        arrays_.whereabouts[node] = whereaboutsOf(start, constants_);
    }

    WEFT_TEAM Vec3<std::int64_t> startClothNode(std::uint32_t node, const NodeTraits& traits,
                                                Vec3<float>& move) const {
        const Vec3<Word> after = batch_.after[node].low;
        const Vec3<Word> way = after - batch_.before[node].low;
        const Vec3<std::int64_t> end = widen(after, batch_.laps[node]);
        move = toReals(way) * constants_.unitsPerQuantum;
        arrays_.sums[node] = {{}, 0, 0, traits.mobility, kNoZone};
        arrays_.rounds[node] = 0;
        const auto grains = [&](std::int64_t quanta, Word gone) {
            return (quanta - static_cast<std::int32_t>(gone)) >> constants_.grainShift;
        };
        return {grains(end.x, way.x), grains(end.y, way.y), grains(end.z, way.z)};
    }

    WEFT_TEAM Vec3<std::int64_t> startBodyNode(std::uint32_t node, const NodeTraits& traits,
                                               Vec3<float>& move) const {
        const MeshPose* const pose = batch_.bodies + (traits.piece - constants_.firstBodyPiece);
        const Vec3<std::int64_t> start = placeOnBody(pose[0], arrays_.bodyShapes, node);
        move = offsetBetween(wrapped(start),
                             wrapped(placeOnBody(pose[constants_.movingBodies], arrays_.bodyShapes, node)));
        return start;
    }

    WEFT_TEAM Halt giveUp(bool stale) {
        if (stale && !search()) return Halt::NeedsRoom;
        findPushes(kLastRound);
        progress_.window = 0;  // the next search leaves those pairs out
        return Halt::None;
    }

    WEFT_TEAM std::uint32_t joinZones(std::uint32_t round) {
        return forAll(team_, constants_.clothNodes, 3, [&](std::uint32_t node, Crew& crew) {
            NodeSums& sums = arrays_.sums[node];
            if (sums.urgent == 0) return;
            const Word zone = ~sums.urgent;
            sums.urgent = 0;
            arrays_.rounds[node] = static_cast<std::uint8_t>(round + 1);
            if (sums.mobility == 0 || zone == sums.zone) return;
            sums.zone = zone;
            const Vec3<float> way = moveOfZone(batch_, zone) * (1 / constants_.unitsPerQuantum);
            Vec3<float> shift = toReals(batch_.before[node].low + roundToWords(way) - batch_.after[node].low);
            accelerate(node, 0, shift);
            displace(node, shift, crew);
        });
    }

    WEFT_TEAM Tally findPushes(std::uint32_t round) {
        const auto pairs =
            static_cast<float>((progress_.pairs.of[0] + progress_.pairs.of[1]) * arrays_.crews);
        return team_.work(pairs * (round == 0 ? 20.0F : 3.0F), arrays_.pushLengths, [&](Crew& crew) {
            const PushFinder<Crew> finder(batch_, progress_.parity, round, crew);
            finder.lookAtPairs(progress_.pairs);
            finder.lookAtStitches();
        });
    }

    WEFT_TEAM void sharePushes(std::uint32_t round, std::uint32_t longest) {
        const Push* const pushes = pushesOf(arrays_, progress_.parity, round);
        const ImpulseMaker maker(batch_, progress_.parity, round);
        team_.work(20.0F * static_cast<float>(longest * arrays_.crews), nullptr, [&](Crew& crew) {
            crew.forEachIn(
                {arrays_.pushLengths, 0, longest, arrays_.room.pushes}, 1,
                [](std::uint32_t place) { return place; },
                [&](std::uint32_t place, std::uint32_t, std::uint32_t) {
                    maker.carryOut(loadWhole(pushes[place]), place);
                });
        });
    }

    /// A push is an impulse. Moving the node as well, as if it had come at the start of the batch, strains
    /// the cloth around it and would keep a loaded fold buzzing; so that is done only where a pair is in
    /// danger.
    WEFT_TEAM void applySums(std::uint32_t node, std::uint32_t round, Crew& crew) const {
        const NodeSums sums = loadWhole(arrays_.sums[node]);
        if (sums.weight == 0 && sums.urgent == 0) return;
        arrays_.sums[node] = {{}, 0, 0, sums.mobility, kNoZone};
        if (sums.urgent != 0) arrays_.rounds[node] = static_cast<std::uint8_t>(round + 1);
        if (sums.mobility == 0) return;

        Vec3<float> shift{lowOfPair(sums.pairs[0]), highOfPair(sums.pairs[0]), lowOfPair(sums.pairs[1])};
        accelerate(node, highOfPair(sums.pairs[1]), shift);
        if (sums.urgent != 0) displace(node, shift, crew);
    }

    /// By as much of `shift` (quanta in a batch) as planes and spheres allow, which is left in it.
    WEFT_TEAM void accelerate(std::uint32_t node, float load, Vec3<float>& shift) const {
        if (batch_.contacts != nullptr) {
            const NodePosition before = batch_.before[node];
            load += keepOffColliders(before, batch_.contacts + std::uint64_t{node} * batch_.nodeStride,
                                     batch_.contactStride, toReals(batch_.after[node].low - before.low),
                                     batch_.step.steps, shift);
        }
        const float perStep = 1.0F / static_cast<float>(batch_.step.steps);
        batch_.velocities[node].value = mulAdd(shift, perStep, batch_.velocities[node].value);
        // Between two layers, the greater of the two loads is half of their sum and their difference.
        batch_.loads[node] +=
            0.5F * (load + smaller(load, sqrtf(dot(shift, shift)))) * perStep * batch_.step.pace;
        batch_.after[node].contacts = kPushed;
    }

    WEFT_TEAM void displace(std::uint32_t node, const Vec3<float>& shift, Crew& crew) const {
        const Vec3<Word> after = batch_.after[node].low;
        const Vec3<Word> moved = after + roundToWords(shift);
        batch_.after[node].low = moved;
        countLaps(quadrantsOf(after), moved, batch_.laps[node]);
        NodePath path = arrays_.paths[node];
        path.move = toReals(moved - batch_.before[node].low) * constants_.unitsPerQuantum;
        arrays_.paths[node].move = path.move;
        checkForecast(node, path, crew);
    }

    Team& team_;
    const ContactBatch& batch_;
    const ContactConstants& constants_;
    const ContactArrays& arrays_;
    ContactProgress& progress_;
};

}  // namespace weft::cloth
