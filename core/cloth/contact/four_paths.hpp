#pragma once

// The paths of four nodes, side by side.

#include "core/cloth/contact/records.hpp"

namespace weft::cloth {

/// A node in each lane, as seen from an origin.
struct FourPaths {
    Vec3<Four> start, move;
};

#ifdef WEFT_FOUR_IS_VECTOR
// NOLINTBEGIN(portability-simd-intrinsics): the portable form follows
WEFT_MATH FourPaths fourPathsOf(const NodeSet& nodes, const NodePath* paths, const NodePath& origin) {
    // Each half of a path is a row of three values and one that is dropped.
    const auto columns = [&](const auto& rowOf) {
        __m128 x = rowOf(paths[nodes.node[0]]);
        __m128 y = rowOf(paths[nodes.node[1]]);
        __m128 z = rowOf(paths[nodes.node[2]]);
        __m128 dropped = rowOf(paths[nodes.node[3]]);
        _MM_TRANSPOSE4_PS(x, y, z, dropped);
        return Vec3<Four>{unpacked(x), unpacked(y), unpacked(z)};
    };
    const auto placeOf = [](const NodePath& path) {
        return _mm_castps_si128(_mm_load_ps(reinterpret_cast<const float*>(&path.place)));
    };
    const auto grains = [&](const NodePath& path) {
        return _mm_cvtepi32_ps(_mm_sub_epi32(placeOf(path), placeOf(origin)));
    };
    const auto move = [&](const NodePath& path) {
        return _mm_sub_ps(_mm_load_ps(&path.move.x), _mm_load_ps(&origin.move.x));
    };
    return {columns(grains) * allFour(kGrain), columns(move)};
}
// NOLINTEND(portability-simd-intrinsics)
#else
WEFT_MATH FourPaths fourPathsOf(const NodeSet& nodes, const NodePath* paths, const NodePath& origin) {
    Vec3<float> place[4];
    Vec3<float> move[4];
    WEFT_UNROLL
    for (int i = 0; i < 4; ++i) {
        const NodePath path = loadWhole(paths[nodes.node[i]]);
        place[i] = toReals(path.place - origin.place);
        move[i] = path.move - origin.move;
    }
    const auto lanes = [](const Vec3<float>(&v)[4]) {
        return Vec3<Four>{{{v[0].x, v[1].x, v[2].x, v[3].x}},
                          {{v[0].y, v[1].y, v[2].y, v[3].y}},
                          {{v[0].z, v[1].z, v[2].z, v[3].z}}};
    };
    return {lanes(place) * allFour(kGrain), lanes(move)};
}
#endif

/// Whether a slab square to `normal` and wider than `width` parts a pair all through the batch; see
/// slabWidth.
template <PairKind Kind>
WEFT_MATH bool staysParted(const NodeSet& nodes, const NodePath* paths, const Vec3<float>& normal,
                           float width) {
    const FourPaths four = fourPathsOf(nodes, paths, viewWhole(paths[nodes.node[0]]));
    const Vec3<Four> along{allFour(normal.x), allFour(normal.y), allFour(normal.z)};
    const Four start = dot(along, four.start);
    const Four end = dot(along, four.start + four.move);
    if constexpr (Kind == PairKind::VertexTriangle) {
        return (greaterBits(allFour(-width), larger(start, end)) & 0b1110U) == 0b1110U;
    } else {
        const auto widths = [](const Four& heights) {
            return smaller(heights, neighboursSwapped(heights)) - halvesSwapped(heights);
        };
        return (greaterBits(smaller(widths(start), widths(end)), allFour(width)) & 0b0011U) == 0b0011U;
    }
}

}  // namespace weft::cloth
