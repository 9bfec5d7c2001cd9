#pragma once

// Rules out most pairs between two cells at once, by looking along a few axes that all of them share.

#include "core/cloth/contact/four_paths.hpp"
#include "core/cloth/contact/proximity.hpp"

namespace weft::cloth {

/// Bit 4 i + j is set if bit i of the first set of corners is, and bit j of the second.
WEFT_MATH Word cornerPairs(Word first, Word second) {
    return ((first | first << 3U | first << 6U | first << 9U) & 0x1111U) * second;
}

/// Along each axis, which corners of one cell stay farther than a reach ahead of, or behind, which of
/// another.
class CellSeparation {
public:
    /// The nodes move as in `paths`, for `window` batches.
    WEFT_MATH CellSeparation(const NodeSet& first, const NodeSet& second, const NodePath* paths, float window,
                             float reach) {
        const NodePath& origin = viewWhole(paths[first.node[0]]);
        const Corners a = cornersOf(first, paths, origin, window);
        const Corners b = cornersOf(second, paths, origin, window);
        // Within a sheet, parts are kept apart by the strips between a cell's edges; layers, by their
        // normals.
        const Vec3<float> side = a.way(0, 1);
        const Vec3<float> diagonal = a.way(0, 2);
        const Vec3<float> normal = cross(diagonal, a.way(1, 3));
        const Vec3<float> axes[kAxes] = {cross(normal, side), cross(normal, diagonal - side),
                                         cross(normal, diagonal), normal, cross(b.way(0, 2), b.way(1, 3))};
        WEFT_UNROLL
        for (int axis = 0; axis < kAxes; ++axis) {
            apart_[axis] = lookAlong(axes[axis], a, b, reach);
            whollyApart_ = (apart_[axis] & 0xFFFFU) == 0xFFFFU || apart_[axis] >> 16U == 0xFFFFU;
            if (whollyApart_) return;
        }
        WEFT_UNROLL
        for (Word i = 0; i < 16; ++i) shared_ |= (first.node[i / 4] == second.node[i % 4] ? 1U : 0U) << i;
    }

    [[nodiscard]] WEFT_MATH bool whollyApart() const { return whollyApart_; }

    /// For two parts of cells that are not wholly apart. Parts with a node in common are no pair.
    [[nodiscard]] WEFT_MATH bool mayTouch(Word cornerPairs) const {
#ifdef WEFT_FOUR_IS_VECTOR
        // NOLINTBEGIN(portability-simd-intrinsics): the portable form follows
        const __m128i wanted = _mm_set1_epi16(static_cast<short>(cornerPairs));
        const auto proofs = [&](__m128i bits) {
            return _mm_cmpeq_epi16(_mm_and_si128(bits, wanted), wanted);
        };
        static_assert(kAxes == 5);
        const auto bits = [&](int axis) { return static_cast<int>(apart_[axis]); };
        const __m128i proved = _mm_or_si128(proofs(_mm_set_epi32(bits(0), bits(1), bits(2), bits(3))),
                                            proofs(_mm_cvtsi32_si128(bits(4))));
        return (static_cast<Word>(_mm_movemask_epi8(proved)) | (cornerPairs & shared_)) == 0;
        // NOLINTEND(portability-simd-intrinsics)
#else
        Word unproved = cornerPairs;  // the least for any axis and direction
        WEFT_UNROLL
        for (const Word bits : apart_) {
            const Word ahead = cornerPairs & ~bits;
            const Word behind = cornerPairs & ~bits >> 16U;
            unproved = ahead < unproved ? ahead : unproved;
            unproved = behind < unproved ? behind : unproved;
        }
        return unproved != 0 && (cornerPairs & shared_) == 0;
#endif
    }

private:
    static constexpr int kAxes = 5;

    /// At the start and the end of the window, a corner in each lane.
    struct Corners {
        Vec3<Four> at[2];

        /// In the middle of the window, doubled.
        [[nodiscard]] WEFT_MATH Vec3<float> way(int from, int to) const {
            const Vec3<Four> sum = at[0] + at[1];
            return {sum.x.lane[to] - sum.x.lane[from], sum.y.lane[to] - sum.y.lane[from],
                    sum.z.lane[to] - sum.z.lane[from]};
        }
    };

    WEFT_MATH static Corners cornersOf(const NodeSet& cell, const NodePath* paths, const NodePath& origin,
                                       float window) {
        const FourPaths four = fourPathsOf(cell, paths, origin);
        return {{four.start, mulAdd(four.move, allFour(window), four.start)}};
    }

    /// Bit 4 i + j: corner i of `a` stays ahead of corner j of `b`. The upper half says the same of behind.
    WEFT_MATH static Word lookAlong(const Vec3<float>& axis, const Corners& a, const Corners& b,
                                    float reach) {
        const Vec3<Four> along{allFour(axis.x), allFour(axis.y), allFour(axis.z)};
        const float margin = reach * sqrtf(dot(axis, axis)) + 1e-15F;
        const Four first[2] = {dot(along, a.at[0]), dot(along, a.at[1])};
        const Four second[2] = {dot(along, b.at[0]), dot(along, b.at[1])};
        const Four low = smaller(first[0], first[1]) - allFour(margin);
        const Four high = larger(first[0], first[1]) + allFour(margin);
        const Four otherLow = smaller(second[0], second[1]);
        const Four otherHigh = larger(second[0], second[1]);
        return greaterPairs(low, otherHigh) | lessPairs(high, otherLow) << 16U;
    }

    Word apart_[kAxes]{};
    Word shared_ = 0;
    bool whollyApart_ = false;
};

}  // namespace weft::cloth
