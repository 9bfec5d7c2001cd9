#pragma once

// Turns pushes into impulses on nodes, with friction.

#include "core/cloth/contact/proximity.hpp"

namespace weft::cloth {

/// Two signed words, so that a sum of such is both their sums.
WEFT_MATH unsigned long long packPair(Word low, Word high) {
    return (static_cast<unsigned long long>(high) << 32U) +
           static_cast<unsigned long long>(static_cast<std::int32_t>(low));
}

WEFT_MATH float lowOfPair(unsigned long long pair) {
    return toReal(static_cast<Word>(pair));
}

WEFT_MATH float highOfPair(unsigned long long pair) {
    return toReal(static_cast<Word>((pair + 0x80000000U) >> 32U));
}

class ImpulseMaker {
public:
    WEFT_TEAM ImpulseMaker(const ContactBatch& batch, std::uint32_t parity, std::uint32_t round)
        : batch_(batch), arrays_(batch.arrays), parity_(parity), round_(round) {}

    WEFT_TEAM void carryOut(const Push& push, std::uint32_t place) const {
        float shares[4];
        shareAmongNodes(push, shares);
        const bool isStitch = push.link == Push::kStitch;
        const Response response = isStitch ? Response{push.depth, {}} : respond(push, place);
        const Vec3<float> wanted = push.normal * response.depth - response.friction;
        WEFT_UNROLL
        for (int i = 0; i < 4; ++i) {
            if (shares[i] == 0) continue;
            const Vec3<Word> shift = roundToWords(wanted * shares[i]);
            const Word load = isStitch ? 0 : roundToWord(response.depth * magnitude(shares[i]));
            NodeSums& sums = arrays_.sums[push.nodes.node[i]];
            addShared(sums.pairs[0], packPair(shift.x, shift.y));
            addShared(sums.pairs[1], packPair(shift.z, load));
        }
    }

private:
    /// Changes of the pair's relative velocity, in a batch.
    struct Response {
        float depth;
        Vec3<float> friction;
    };

    /// Of a pair, from the batch before.
    struct Memory {
        Vec3<float> slip;
        float load;
    };

    [[nodiscard]] WEFT_TEAM bool isCloth(std::uint32_t node) const {
        return node < batch_.constants.clothNodes;
    }

    /// In a batch, as at the end of this one. The mean over the batch would be half a batch old, and damping
    /// by it would drive the cloth's fast waves.
    [[nodiscard]] WEFT_TEAM Vec3<float> relativeVelocity(const Push& push) const {
        const float perBatch = batch_.constants.unitsPerQuantum * static_cast<float>(batch_.step.steps);
        Vec3<float> velocities[4];
        WEFT_UNROLL
        for (int i = 0; i < 4; ++i) {
            const std::uint32_t node = push.nodes.node[i];
            velocities[i] = isCloth(node) ? loadWhole(batch_.velocities[node]).value * perBatch
                                          : arrays_.paths[node].move;
        }
        return separation(push.weights, {{velocities[1] - velocities[0], velocities[2] - velocities[0],
                                          velocities[3] - velocities[0]}});
    }

    /// In quanta for each unit of the push. A node lends each of its pushes a part of its mass, so
    /// all can act at once without overshooting, and momentum is kept.
    WEFT_TEAM void shareAmongNodes(const Push& push, float (&shares)[4]) const {
        constexpr float kLeastWeight = 0.25F;  // bounds the lever of a push next to a pin
        const float perWeight = quotient(1, claimOf(push.depth) * NodeSums::kWeightScale);
        float give = 0;
        WEFT_UNROLL
        for (int i = 0; i < 4; ++i) {
            const NodeSums& sums = arrays_.sums[isCloth(push.nodes.node[i]) ? push.nodes.node[i] : 0];
            shares[i] = isCloth(push.nodes.node[i]) ? push.weights[i] * sums.mobility : 0;
            give += magnitude(shares[i]) * larger(kLeastWeight, static_cast<float>(sums.weight) * perWeight);
        }
        const float scale =
            quotient(1, (push.link == Push::kStitch ? push.slip.x : give) * batch_.constants.unitsPerQuantum);
        WEFT_UNROLL
        for (float& share : shares) share *= scale;
    }

    [[nodiscard]] WEFT_TEAM std::uint32_t& listOf(std::uint32_t parity, const Push& push) const {
        Word hash = 0;
        WEFT_UNROLL
        for (const std::uint32_t node : push.nodes.node) hash = (hash + node) * 0x9E3779B1U;
        const std::uint64_t lists = batch_.constants.pushLists;
        return arrays_.lastPush[2 * (parity * lists + (hash * lists >> 32U)) + (push.link & 1U)];
    }

    [[nodiscard]] WEFT_TEAM Memory recall(const Push& push) const {
        const auto& mine = push.nodes.node;
        for (std::uint32_t link = listOf(parity_ ^ 1U, push); link != 0;) {
            const Push other = loadWhole(pushesOf(arrays_, parity_ ^ 1U, 0)[link - 1]);
            const auto& its = other.nodes.node;
            if (its[0] == mine[0] && its[1] == mine[1] && its[2] == mine[2] && its[3] == mine[3])
                return {other.slip, other.depth};
            link = other.link;
        }
        return {};
    }

    [[nodiscard]] WEFT_TEAM float coefficientOf(const NodeSet& nodes) const {
        const float cloth = arrays_.pieces[arrays_.traits[lowerEnd(nodes)].piece].friction;
        const float other = arrays_.pieces[arrays_.traits[higherEnd(nodes)].piece].friction;
        return isCloth(higherEnd(nodes)) ? 0.5F * (cloth + other) : other;
    }

    [[nodiscard]] WEFT_TEAM Response respond(const Push& push, std::uint32_t place) const {
        const bool isRescue = (push.link & Push::kRescue) != 0;
        const Memory memory = round_ == 0 ? recall(push) : Memory{};
        const Vec3<float> velocity = isRescue ? push.slip : relativeVelocity(push);
        // The pair gets just the speed at which it should part. That is slow unless a lasting load works
        // against it, so cloth does not bounce.
        const float gentle = batch_.constants.gentleRecovery / batch_.step.pace;
        const float depth =
            isRescue ? push.depth : smaller(push.depth, gentle + memory.load) - dot(velocity, push.normal);

        // Within Coulomb's cone, friction stops the pair and takes back some of its slip since it last slid,
        // so cloth that should stick does not creep.
        const auto tangential = [&](const Vec3<float>& vector) {
            return mulTake(push.normal, dot(vector, push.normal), vector);
        };
        const Vec3<float> drift = tangential(push.slip + memory.slip);
        const Vec3<float> resisted = mulAdd(drift, isRescue ? 0 : kRecoveryShare / 2, tangential(velocity));
        const float limit = coefficientOf(push.nodes) * larger(0.0F, depth);
        const float grip = smaller(1.0F, limit * inverseRoot(dot(resisted, resisted) + 1e-30F));
        if (round_ == 0) {
            Push& kept = pushesOf(arrays_, parity_, 0)[place];
            kept.depth =
                larger(0.0F, smaller(isRescue ? depth + memory.load : depth, 3 * memory.load + gentle));
            kept.slip = drift * grip;
            kept.link = swapShared(listOf(parity_, push), place + 1);
        }
        return {depth, resisted * grip};
    }

    const ContactBatch& batch_;
    const ContactArrays& arrays_;
    const std::uint32_t parity_;
    const std::uint32_t round_;
};

}  // namespace weft::cloth
