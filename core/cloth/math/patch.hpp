#pragma once

// How both back ends lay out a patch: some nodes, which it owns, and enough rings of others around them to
// take a whole batch of steps without hearing from another patch. Each step leaves one ring fewer correct.

#include <cstring>

#include "core/cloth/math/bending.hpp"

namespace weft::cloth {

constexpr int kMaxBatchSteps = 8;
constexpr std::uint32_t kTileWidth = 32;  ///< quads: one GPU warp, or a whole number of CPU vectors

struct Patch {
    std::uint32_t firstOwned;  ///< owned nodes are numbered consecutively
    std::uint32_t firstNode;   ///< in PatchData::nodes
    std::uint32_t firstTile;
    std::uint16_t ownedCount;
    std::uint16_t nodeCount;
    std::uint16_t quadCount;
    std::uint16_t
        quadEnd[kMaxBatchSteps];  ///< [ring] no later quad has a corner up to that ring; ring 0 is owned
    Elasticity moduli;
    float dampingRatio;  ///< the fabric's damping time over the time of a batch
    bool curved;

    [[nodiscard]] WEFT_MATH bool owns(std::uint32_t node) const { return node - firstOwned < ownedCount; }
};

/// Four nodes, as numbered within the patch.
struct alignas(8) NodeQuartet {
    std::uint16_t node[4];
};

struct alignas(128) MembraneTile {
    NodeQuartet corners[kTileWidth];
    float rest[2][5][kTileWidth];  ///< [half][field of MembraneRest][quad]
};

/// A large mesh runs as fast as its rest data can be read, so a triangle's six wing places share one scale
/// and take 16 bits each, as do its six stiffnesses.
struct alignas(128) BendingTile {
    NodeQuartet wings[kTileWidth];
    /// [half][row][quad]. Rows 0 to 2: along1 and along2 of a wing. Rows 3 to 5: two stiffnesses. Row 6: the
    /// two scales, which are powers of two, as the upper halves of floats.
    Word rest[2][7][kTileWidth];
};

struct alignas(128) CurveTile {
    float rest[2][4][kTileWidth];
};

struct alignas(128) FlexTile {
    float last[2][kTileWidth];  ///< see dampBending
};

WEFT_MATH Word upperHalf(Word a) {
    return a & 0xFFFF0000U;
}

WEFT_MATH Word lowerHalfRaised(Word a) {
    return a << 16U;
}

WEFT_MATH float bitsAsReal(Word a) {
#ifdef __CUDA_ARCH__
    return __uint_as_float(a);
#else
    float real = 0;
    memcpy(&real, &a, sizeof real);
    return real;
#endif
}

// `load` reads a Real from the address of its first float, and Words from that of their first.

template <class Load>
WEFT_MATH auto loadRest(const MembraneTile& tile, int half, std::uint32_t lane, Load load) {
    const auto& row = tile.rest[half];
    return MembraneRest<decltype(load(&row[0][0]))>{load(&row[0][lane]), load(&row[1][lane]),
                                                    load(&row[2][lane]), load(&row[3][lane]),
                                                    load(&row[4][lane])};
}

template <class Words>
struct PackedBending {
    Words row[7];
};

template <class Load>
WEFT_MATH auto loadRest(const BendingTile& tile, int half, std::uint32_t lane, Load load) {
    PackedBending<decltype(load(&tile.rest[0][0][0]))> packed;
    for (int i = 0; i < 7; ++i) packed.row[i] = load(&tile.rest[half][i][lane]);
    return packed;
}

template <class Words>
WEFT_MATH auto unpack(const PackedBending<Words>& packed) {
    const Words scales = packed.row[6];
    const auto placeScale = bitsAsReal(upperHalf(scales));
    const auto stiffnessScale = bitsAsReal(lowerHalfRaised(scales));
    BendingRest<decltype(toReal(scales))> rest;
    for (int i = 0; i < 3; ++i) {
        const Words places = packed.row[i];
        const Words stiffnesses = packed.row[3 + i];
        rest.along1[i] = toReal(upperHalf(places)) * placeScale;
        rest.along2[i] = toReal(lowerHalfRaised(places)) * placeScale;
        rest.stiffness[i] = toReal(upperHalf(stiffnesses)) * stiffnessScale;
        rest.stiffness[3 + i] = toReal(lowerHalfRaised(stiffnesses)) * stiffnessScale;
    }
    return rest;
}

template <class Load>
WEFT_MATH auto loadRest(const CurveTile& tile, int half, std::uint32_t lane, Load load) {
    const auto& row = tile.rest[half];
    return CurveRest<decltype(load(&row[0][0]))>{
        {load(&row[0][lane]), load(&row[1][lane]), load(&row[2][lane])}, load(&row[3][lane])};
}

struct StoreScalar {
    WEFT_MATH void operator()(float value, float* address) const { *address = value; }
};

struct LoadScalar {
    template <class T>
    WEFT_MATH T operator()(const T* address) const {
        return *address;
    }
};

/// The constant data of all patches, wherever it lives.
struct PatchData {
    const Patch* patches;
    const std::uint32_t* nodes;  ///< each patch's, in the order by which its quads name them
    const MembraneTile* membrane;
    const BendingTile* bending;
    const CurveTile* curves;  ///< null if no patch is curved
};

/// The bending forces of the quad or quads at `lane` of a tile. `flex` is null if the fabric has no damping.
/// Returns the quad's span, to be compared with kLongestSpan.
template <bool Curved, class Words, class Load, class Store>
WEFT_MATH auto quadBendingForces(const PatchData& data, std::uint32_t tile, std::uint32_t lane,
                                 FlexTile* flex, float dampingRatio, const PackedBending<Words> (&rest)[2],
                                 const Vec3<Words> (&stencil)[kStencilSize],
                                 Vec3<Words> (&forces)[kStencilSize], Load load, Store store) {
    using Real = decltype(toReal(stencil[0].x));
    Vec3<Real> offsets[kStencilSize];
    for (int i = 0; i < kStencilSize; ++i) offsets[i] = toReals(stencil[i] - stencil[0]);
    BendingForces<Real> halves[2];
    WEFT_UNROLL
    for (int half = 0; half < 2; ++half) {
        CurveRest<Real> curve{};
        if constexpr (Curved) curve = loadRest(data.curves[tile], half, lane, load);
        halves[half] = halfBendingForces<Curved>(half, unpack(rest[half]), curve, offsets);
        if (flex != nullptr) {
            Real last = load(&flex[tile].last[half][lane]);
            dampBending(halves[half], last, dampingRatio);
            store(last, &flex[tile].last[half][lane]);
        }
    }
    gatherBendingForces(halves[0], halves[1], forces);
    return larger(larger(largestComponent(offsets[1]), largestComponent(offsets[2])),
                  largestComponent(offsets[3]));
}

}  // namespace weft::cloth
