#pragma once

// What a frame reports, in the solver's units. Each patch sums its own share, always in the same order.

#include "core/cloth/math/node.hpp"
#include "core/cloth/math/patch.hpp"

namespace weft::cloth {

struct Totals {
    Vec3<double> moment;  ///< kg x quanta
    double kinetic;       ///< kg x (quanta a step)^2
    double stretch;       ///< force units x quanta
    double bending;       ///< the same, times the steps in a batch
    double strainSum;     ///< over nodes
    double largestStrain;
};

WEFT_MATH Totals combined(const Totals& a, const Totals& b) {
    return {a.moment + b.moment,       a.kinetic + b.kinetic,
            a.stretch + b.stretch,     a.bending + b.bending,
            a.strainSum + b.strainSum, a.largestStrain > b.largestStrain ? a.largestStrain : b.largestStrain};
}

struct NodeSample {
    Vec3<double> position;  ///< quanta
    float strain;           ///< the largest principal strain of its triangles, or 0 if none is stretched
    float speed;            ///< quanta a step
    /// The speed that contacts have taken from it along their normals since the last sample, in quanta for
    /// each step of the StepPlan.
    float load;
};

struct QuadMeasure {
    float strain[2];  ///< [half], at least 0
    float stretch;    ///< zero, like `bending`, if another patch counts this quad
    float bending;

    [[nodiscard]] WEFT_MATH float strainAt(int corner) const {
        return corner % 2 == 0 ? larger(strain[0], strain[1]) : strain[corner / 2];
    }
};

WEFT_MATH QuadMeasure measureQuad(const PatchData& data, const Patch& patch, std::uint32_t quad,
                                  const NodePosition* positions) {
    const std::uint32_t* nodes = data.nodes + patch.firstNode;
    const auto positionOf = [&](std::uint32_t local) { return positions[nodes[local]].low; };
    const std::uint32_t tile = patch.firstTile + quad / kTileWidth;
    const std::uint32_t lane = quad % kTileWidth;
    const NodeQuartet corners = data.membrane[tile].corners[lane];
    const NodeQuartet wings = data.bending[tile].wings[lane];
    const Vec3<Word> origin = positionOf(corners.node[0]);
    Vec3<float> offsets[kStencilSize];
    for (int i = 0; i < 4; ++i) {
        offsets[i] = toReals(positionOf(corners.node[i]) - origin);
        offsets[4 + i] = toReals(positionOf(wings.node[i]) - origin);
    }
    QuadMeasure out{};
    for (int half = 0; half < 2; ++half) {
        const MembraneRest<float> rest = loadRest(data.membrane[tile], half, lane, LoadScalar{});
        const Symmetric2<float> stretch = deformation(rest, offsets[1 + 2 * half], offsets[2]).stretch;
        out.strain[half] = larger(0.0F, principalStrain(stretch));
        if (!patch.owns(nodes[corners.node[0]])) continue;
        out.stretch += membraneEnergy(patch.moduli, rest.weight, stretch);
        const CurveRest<float> curve =
            patch.curved ? loadRest(data.curves[tile], half, lane, LoadScalar{}) : CurveRest<float>{};
        const BendingRest<float> bending = unpack(loadRest(data.bending[tile], half, lane, LoadScalar{}));
        out.bending += 0.5F * halfBendingForces<true>(half, bending, curve, offsets).twiceEnergy;
    }
    return out;
}

struct Moment {
    float lag;  ///< the share of a batch by which it lies before the present
    int steps;  ///< in a batch
};

/// The node on the straight line from where the last batch found it.
WEFT_MATH NodeSample sampleNode(const NodePosition& now, const Vec3<Word>& before, const NodeLaps& laps,
                                const Vec3<float>& velocity, float strain, float load, Moment moment) {
    const Vec3<std::int64_t> whole = widen(now.low, laps);
    const Vec3<float> way = toReals(before - now.low);
    const Vec3<float> back = way * moment.lag;
    const Vec3<float> seen =
        now.contacts == kPushed ? way * (1.0F / static_cast<float>(moment.steps)) : velocity;
    return {{static_cast<double>(whole.x) + back.x, static_cast<double>(whole.y) + back.y,
             static_cast<double>(whole.z) + back.z},
            strain,
            sqrtf(dot(seen, seen)),
            load};
}

WEFT_MATH Totals totalsOf(const NodeSample& sample, float mass) {
    const double speed = sample.speed;
    return {sample.position * static_cast<double>(mass),
            0.5 * mass * speed * speed,
            0,
            0,
            sample.strain,
            sample.strain};
}

}  // namespace weft::cloth
