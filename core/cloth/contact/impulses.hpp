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

    WEFT_TEAM void carryOut(std::uint32_t place) const {
        const Push push = loadWhole(pushesOf(arrays_, parity_, round_)[place]);
        float shares[4];
        shareAmongNodes(push, shares);
        const Vec3<float> wanted =
            push.normal * push.depth - (push.depth > 0 ? friction(push, place) : Vec3<float>{});
        WEFT_UNROLL
        for (int i = 0; i < 4; ++i) {
            if (shares[i] == 0) continue;
            const Vec3<Word> shift = roundToWords(wanted * shares[i]);
            NodeSums& sums = arrays_.sums[push.nodes.node[i]];
            addShared(sums.pairs[0], packPair(shift.x, shift.y));
            addShared(sums.pairs[1],
                      packPair(shift.z, roundToWord(larger(0.0F, push.depth * magnitude(shares[i])))));
        }
    }

private:
    [[nodiscard]] WEFT_TEAM bool isCloth(std::uint32_t node) const {
        return node < batch_.constants.clothNodes;
    }

    /// In quanta for each unit of the push. A node lends each of its pushes a part of its mass, in proportion
    /// to their weights, so all can act at once without overshooting, and momentum is kept.
    WEFT_TEAM void shareAmongNodes(const Push& push, float (&shares)[4]) const {
        constexpr float kLeastWeight = 0.25F;  // bounds the lever of a push next to a pin
        float give = 0;
        WEFT_UNROLL
        for (int i = 0; i < 4; ++i) {
            const NodeSums& sums = arrays_.sums[isCloth(push.nodes.node[i]) ? push.nodes.node[i] : 0];
            shares[i] = isCloth(push.nodes.node[i]) ? push.weights[i] * sums.mobility : 0;
            give += magnitude(shares[i]) *
                    larger(kLeastWeight, static_cast<float>(sums.weight) * (1 / NodeSums::kWeightScale));
        }
        const float scale = quotient(1, give * batch_.constants.unitsPerQuantum);
        WEFT_UNROLL
        for (float& share : shares) share *= scale;
    }

    [[nodiscard]] WEFT_TEAM std::uint32_t& listOf(std::uint32_t parity, const Push& push) const {
        const std::uint64_t list = 2 * parity + push.link;
        return arrays_.lastPush[list * batch_.constants.clothNodes + lowerEnd(push.nodes)];
    }

    /// The same pair's slip up to this batch.
    [[nodiscard]] WEFT_TEAM Vec3<float> recallSlip(const Push& push) const {
        const auto& mine = push.nodes.node;
        for (std::uint32_t link = listOf(parity_ ^ 1U, push); link != 0;) {
            const Push other = loadWhole(pushesOf(arrays_, parity_ ^ 1U, 0)[link - 1]);
            const auto& its = other.nodes.node;
            if (its[0] == mine[0] && its[1] == mine[1] && its[2] == mine[2] && its[3] == mine[3])
                return other.slip;
            link = other.link;
        }
        return {};
    }

    [[nodiscard]] WEFT_TEAM float coefficientOf(const NodeSet& nodes) const {
        const float cloth = arrays_.pieces[arrays_.traits[lowerEnd(nodes)].piece].friction;
        const float other = arrays_.pieces[arrays_.traits[higherEnd(nodes)].piece].friction;
        return isCloth(higherEnd(nodes)) ? 0.5F * (cloth + other) : other;
    }

    /// Within Coulomb's cone it stops this batch's slip and takes back some of all since the pair last slid,
    /// so cloth that should stick does not creep.
    [[nodiscard]] WEFT_TEAM Vec3<float> friction(const Push& push, std::uint32_t place) const {
        const auto tangential = [&](const Vec3<float>& vector) {
            return mulTake(push.normal, dot(vector, push.normal), vector);
        };
        const float limit = coefficientOf(push.nodes) * push.depth;
        const Vec3<float> drift = tangential(round_ == 0 ? push.slip + recallSlip(push) : push.slip);
        const Vec3<float> resisted = mulAdd(drift, 0.25F, tangential(push.slip));
        const float grip = smaller(1.0F, limit * inverseRoot(dot(resisted, resisted) + 1e-30F));
        if (round_ == 0) {
            Push& kept = pushesOf(arrays_, parity_, 0)[place];
            kept.slip = drift * grip;
            kept.link = swapShared(listOf(parity_, push), place + 1);
        }
        return resisted * grip;
    }

    const ContactBatch& batch_;
    const ContactArrays& arrays_;
    const std::uint32_t parity_;
    const std::uint32_t round_;
};

}  // namespace weft::cloth
