#pragma once

// Four floats that are worked on together: one register on x86, and four elsewhere.

#include "core/cloth/math/vec3.hpp"

#if !defined(__CUDACC__) && (defined(__SSE2__) || defined(_M_X64))
#define WEFT_FOUR_IS_VECTOR
#include <emmintrin.h>
#endif

namespace weft::cloth {

struct alignas(16) Four {
    float lane[4];
};

// clang-format off
#ifdef WEFT_FOUR_IS_VECTOR
// NOLINTBEGIN(portability-simd-intrinsics): the portable form follows
WEFT_MATH __m128 packed(const Four& a) { return _mm_load_ps(a.lane); }
WEFT_MATH Four unpacked(__m128 a) { Four four; _mm_store_ps(four.lane, a); return four; }
WEFT_MATH Four allFour(float a) { return unpacked(_mm_set1_ps(a)); }
WEFT_MATH Four operator+(const Four& a, const Four& b) { return unpacked(_mm_add_ps(packed(a), packed(b))); }
WEFT_MATH Four operator-(const Four& a, const Four& b) { return unpacked(_mm_sub_ps(packed(a), packed(b))); }
WEFT_MATH Four operator*(const Four& a, const Four& b) { return unpacked(_mm_mul_ps(packed(a), packed(b))); }
WEFT_MATH Four smaller(const Four& a, const Four& b) { return unpacked(_mm_min_ps(packed(a), packed(b))); }
WEFT_MATH Four larger(const Four& a, const Four& b) { return unpacked(_mm_max_ps(packed(a), packed(b))); }
WEFT_MATH Four halvesSwapped(const Four& a) { return unpacked(_mm_shuffle_ps(packed(a), packed(a), 0x4E)); }
WEFT_MATH Four neighboursSwapped(const Four& a) { return unpacked(_mm_shuffle_ps(packed(a), packed(a), 0xB1)); }
/// Bit i is set if lane i of `a` is the greater.
WEFT_MATH Word greaterBits(const Four& a, const Four& b) { return static_cast<Word>(_mm_movemask_ps(_mm_cmpgt_ps(packed(a), packed(b)))); }
/// Bit 4 i + j is set if lane i of `a` is greater than lane j of `b`, or else if it is less.
template <bool Greater>
WEFT_MATH Word comparePairs(const Four& a, const Four& b) {
    const __m128 all = packed(a);
    const auto row = [&](__m128 one) { return _mm_castps_si128(Greater ? _mm_cmpgt_ps(one, packed(b)) : _mm_cmplt_ps(one, packed(b))); };
    const __m128i low = _mm_packs_epi32(row(_mm_shuffle_ps(all, all, 0x00)), row(_mm_shuffle_ps(all, all, 0x55)));
    const __m128i high = _mm_packs_epi32(row(_mm_shuffle_ps(all, all, 0xAA)), row(_mm_shuffle_ps(all, all, 0xFF)));
    return static_cast<Word>(_mm_movemask_epi8(_mm_packs_epi16(low, high)));
}
// NOLINTEND(portability-simd-intrinsics)
#else
WEFT_MATH Four allFour(float a) { return {{a, a, a, a}}; }
template <class Operation>
WEFT_MATH Four laneByLane(const Four& a, const Four& b, Operation on) {
    return {{on(a.lane[0], b.lane[0]), on(a.lane[1], b.lane[1]), on(a.lane[2], b.lane[2]), on(a.lane[3], b.lane[3])}};
}
WEFT_MATH Four operator+(const Four& a, const Four& b) { return laneByLane(a, b, [](float x, float y) { return x + y; }); }
WEFT_MATH Four operator-(const Four& a, const Four& b) { return laneByLane(a, b, [](float x, float y) { return x - y; }); }
WEFT_MATH Four operator*(const Four& a, const Four& b) { return laneByLane(a, b, [](float x, float y) { return x * y; }); }
WEFT_MATH Four smaller(const Four& a, const Four& b) { return laneByLane(a, b, [](float x, float y) { return smaller(x, y); }); }
WEFT_MATH Four larger(const Four& a, const Four& b) { return laneByLane(a, b, [](float x, float y) { return larger(x, y); }); }
WEFT_MATH Four halvesSwapped(const Four& a) { return {{a.lane[2], a.lane[3], a.lane[0], a.lane[1]}}; }
WEFT_MATH Four neighboursSwapped(const Four& a) { return {{a.lane[1], a.lane[0], a.lane[3], a.lane[2]}}; }
WEFT_MATH Word greaterBits(const Four& a, const Four& b) {
    Word bits = 0;
    for (Word i = 0; i < 4; ++i) bits |= (a.lane[i] > b.lane[i] ? 1U : 0U) << i;
    return bits;
}
template <bool Greater>
WEFT_MATH Word comparePairs(const Four& a, const Four& b) {
    Word bits = 0;
    WEFT_UNROLL
    for (Word i = 0; i < 4; ++i) bits |= (Greater ? greaterBits(allFour(a.lane[i]), b) : greaterBits(b, allFour(a.lane[i]))) << (4 * i);
    return bits;
}
#endif
// clang-format on

WEFT_MATH Word greaterPairs(const Four& a, const Four& b) {
    return comparePairs<true>(a, b);
}

WEFT_MATH Word lessPairs(const Four& a, const Four& b) {
    return comparePairs<false>(a, b);
}

}  // namespace weft::cloth
