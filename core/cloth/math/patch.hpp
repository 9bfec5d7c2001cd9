#pragma once

// How both back ends lay out a patch: some nodes, which it owns, and enough rings of others around them to take a
// whole batch of steps without hearing from another patch. Each step leaves one ring fewer correct.

#include "core/cloth/math/bending.hpp"

namespace weft::cloth {

constexpr int kMaxBatchSteps = 8;
constexpr std::uint32_t kTileWidth = 32;  ///< quads: one GPU warp, or a whole number of CPU vectors

struct Patch {
    std::uint32_t firstOwned;  ///< owned nodes are numbered consecutively
    std::uint32_t firstHalo;   ///< in the list of halo nodes
    std::uint32_t firstTile;
    std::uint16_t nodeCount;
    std::uint16_t quadCount;
    std::uint16_t nodeEnd[kMaxBatchSteps];  ///< [ring] the nodes up to that ring come first; ring 0 is owned
    std::uint16_t quadEnd[kMaxBatchSteps];  ///< [ring] no later quad has a corner up to that ring
    Elasticity moduli;
    float dampingRatio;  ///< the fabric's damping time over the time of a batch
    bool curved;
};

/// Four nodes, as numbered within the patch.
struct alignas(8) NodeQuartet {
    std::uint16_t node[4];
};

struct alignas(128) MembraneTile {
    NodeQuartet corners[kTileWidth];
    float rest[2][5][kTileWidth];  ///< [half][field of MembraneRest][quad]
};

struct alignas(128) BendingTile {
    NodeQuartet wings[kTileWidth];
    float rest[2][12][kTileWidth];
};

struct alignas(128) CurveTile {
    float rest[2][4][kTileWidth];
};

struct alignas(128) FlexTile {
    float last[2][kTileWidth];  ///< see dampBending
};

// `load` reads a Real from the address of its first float.

template <class Load>
WEFT_MATH auto loadRest(const MembraneTile& tile, int half, std::uint32_t lane, Load load) {
    const auto& row = tile.rest[half];
    return MembraneRest<decltype(load(&row[0][0]))>{load(&row[0][lane]), load(&row[1][lane]), load(&row[2][lane]),
                                                    load(&row[3][lane]), load(&row[4][lane])};
}

template <class Load>
WEFT_MATH auto loadRest(const BendingTile& tile, int half, std::uint32_t lane, Load load) {
    const auto& row = tile.rest[half];
    BendingRest<decltype(load(&row[0][0]))> rest;
    for (int i = 0; i < 3; ++i) rest.along1[i] = load(&row[i][lane]);
    for (int i = 0; i < 3; ++i) rest.along2[i] = load(&row[3 + i][lane]);
    for (int i = 0; i < 6; ++i) rest.stiffness[i] = load(&row[6 + i][lane]);
    return rest;
}

template <class Load>
WEFT_MATH auto loadRest(const CurveTile& tile, int half, std::uint32_t lane, Load load) {
    const auto& row = tile.rest[half];
    return CurveRest<decltype(load(&row[0][0]))>{{load(&row[0][lane]), load(&row[1][lane]), load(&row[2][lane])},
                                                 load(&row[3][lane])};
}

struct LoadFloat {
    WEFT_MATH float operator()(const float* address) const { return *address; }
};

/// The constant data of all patches, wherever it lives.
struct PatchData {
    const Patch* patches;
    const std::uint32_t* haloNodes;
    const MembraneTile* membrane;
    const BendingTile* bending;
    const CurveTile* curves;  ///< null if no patch is curved
};

WEFT_MATH std::uint32_t globalNode(const Patch& patch, const std::uint32_t* haloNodes, std::uint32_t local) {
    return local < patch.nodeEnd[0] ? patch.firstOwned + local
                                    : haloNodes[patch.firstHalo + local - patch.nodeEnd[0]];
}

/// The bending forces of the quad or quads at `lane` of a tile. `flex` is null if the fabric has no damping.
/// Returns the quad's span, to be compared with kLongestSpan.
template <bool Curved, class Words, class Load, class Store>
WEFT_MATH auto quadBendingForces(const PatchData& data, std::uint32_t tile, std::uint32_t lane, FlexTile* flex,
                                 float dampingRatio, const Vec3<Words> (&stencil)[kStencilSize],
                                 Vec3<Words> (&forces)[kStencilSize], Load load, Store store) {
    using Real = decltype(toReal(stencil[0].x));
    Vec3<Real> offsets[kStencilSize];
    for (int i = 0; i < kStencilSize; ++i) offsets[i] = toReals(stencil[i] - stencil[0]);
    BendingForces<Real> halves[2];
#if defined(__CUDA_ARCH__)
#pragma unroll
#elif defined(__GNUC__) && !defined(__CUDACC__)
#pragma GCC unroll 2
#endif
    for (int half = 0; half < 2; ++half) {
        CurveRest<Real> curve{};
        if constexpr (Curved) curve = loadRest(data.curves[tile], half, lane, load);
        halves[half] =
            halfBendingForces<Curved>(half, loadRest(data.bending[tile], half, lane, load), curve, offsets);
        if (flex != nullptr) {
            Real last = load(&flex[tile].last[half][lane]);
            dampBending(halves[half], last, dampingRatio);
            store(last, &flex[tile].last[half][lane]);
        }
    }
    gatherBendingForces(halves[0], halves[1], forces);
    return larger(larger(largestComponent(offsets[1]), largestComponent(offsets[2])), largestComponent(offsets[3]));
}

}  // namespace weft::cloth
