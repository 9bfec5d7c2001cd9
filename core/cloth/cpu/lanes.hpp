#pragma once

// Vectors of floats and words that behave like scalars in the shared maths, for the instruction set that the
// including file is compiled for.

#include <hwy/highway.h>

#include "core/cloth/math/patch.hpp"

namespace weft::cloth::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using RealTag = hn::CappedTag<float, 16>;
using WordTag = hn::Rebind<std::int32_t, RealTag>;
constexpr std::uint32_t kLanes = hn::MaxLanes(RealTag{});
static_assert(kLanes >= 4 && kTileWidth % kLanes == 0, "a vector holds whole nodes and divides a tile");

struct Reals {
    hn::Vec<RealTag> raw;

    WEFT_MATH Reals() : raw(hn::Zero(RealTag{})) {}
    WEFT_MATH explicit Reals(float value) : raw(hn::Set(RealTag{}, value)) {}
    WEFT_MATH Reals(hn::Vec<RealTag> value) : raw(value) {}
};

struct Words {
    hn::Vec<WordTag> raw;

    WEFT_MATH Words() : raw(hn::Zero(WordTag{})) {}
    WEFT_MATH Words(hn::Vec<WordTag> value) : raw(value) {}
};

// clang-format off
WEFT_MATH Reals operator+(const Reals& a, const Reals& b) { return hn::Add(a.raw, b.raw); }
WEFT_MATH Reals operator-(const Reals& a, const Reals& b) { return hn::Sub(a.raw, b.raw); }
WEFT_MATH Reals operator*(const Reals& a, const Reals& b) { return hn::Mul(a.raw, b.raw); }
WEFT_MATH Reals operator-(const Reals& a) { return hn::Neg(a.raw); }
WEFT_MATH Words operator+(const Words& a, const Words& b) { return hn::Add(a.raw, b.raw); }
WEFT_MATH Words operator-(const Words& a, const Words& b) { return hn::Sub(a.raw, b.raw); }
WEFT_MATH Reals mulAdd(const Reals& a, const Reals& b, const Reals& c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
WEFT_MATH Reals mulTake(const Reals& a, const Reals& b, const Reals& c) { return hn::NegMulAdd(a.raw, b.raw, c.raw); }
WEFT_MATH Reals larger(const Reals& a, const Reals& b) { return hn::Max(a.raw, b.raw); }
WEFT_MATH Reals magnitude(const Reals& a) { return hn::Abs(a.raw); }
WEFT_MATH Reals inverseRoot(const Reals& a) { return hn::Div(Reals(1.0F).raw, hn::Sqrt(a.raw)); }
WEFT_MATH Reals toReal(const Words& a) { return hn::ConvertTo(RealTag{}, a.raw); }
WEFT_MATH Words upperHalf(const Words& a) { return hn::And(a.raw, hn::Set(WordTag{}, -0x10000)); }
WEFT_MATH Words lowerHalfRaised(const Words& a) { return hn::ShiftLeft<16>(a.raw); }
WEFT_MATH Reals bitsAsReal(const Words& a) { return hn::BitCast(RealTag{}, a.raw); }
WEFT_MATH Reals load(const float* from) { return hn::LoadU(RealTag{}, from); }
WEFT_MATH Words load(const Word* from) { return hn::LoadU(WordTag{}, reinterpret_cast<const std::int32_t*>(from)); }
WEFT_MATH void store(const Reals& a, float* to) { hn::StoreU(a.raw, RealTag{}, to); }
WEFT_MATH void store(const Words& a, Word* to) { hn::StoreU(a.raw, WordTag{}, reinterpret_cast<std::int32_t*>(to)); }
// clang-format on

/// Highway's NearestInt also saturates, at three times the cost; a value that large is a fault in any case.
WEFT_MATH Words roundToWord(const Reals& a) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    return hn::Vec<WordTag>{_mm512_cvtps_epi32(a.raw.raw)};
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
    return hn::Vec<WordTag>{_mm256_cvtps_epi32(a.raw.raw)};
#else
    return hn::NearestInt(a.raw);
#endif
}

/// Nodes are rows of four words, x y z and a spare. This loads one into each 128-bit block of a vector: that
/// of `corner` in quads 0, 4, 8...
template <class Tag>
WEFT_MATH hn::Vec<Tag> loadRows(Tag tag, const Word* rows, const NodeQuartet* quads, int corner) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::Load(tag,
                        reinterpret_cast<const std::int32_t*>(rows) + 4 * std::size_t{quads->node[corner]});
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, loadRows(half, rows, quads + hn::MaxLanes(half), corner),
                           loadRows(half, rows, quads, corner));
    }
}

template <class Tag>
WEFT_MATH void addRows(Tag tag, hn::Vec<Tag> values, Word* rows, const NodeQuartet* quads, int corner) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        auto* row = reinterpret_cast<std::int32_t*>(rows) + 4 * std::size_t{quads->node[corner]};
        hn::Store(hn::Add(hn::Load(tag, row), values), tag, row);
    } else {
        const hn::Half<Tag> half;
        addRows(half, hn::LowerHalf(half, values), rows, quads, corner);
        addRows(half, hn::UpperHalf(half, values), rows, quads + hn::MaxLanes(half), corner);
    }
}

/// Within each 128-bit block.
WEFT_MATH void transpose(hn::Vec<WordTag> (&v)[4]) {
    const WordTag tag;
    const hn::Repartition<std::int64_t, WordTag> pairs;
    const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(tag, v[0], v[1]));
    const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(tag, v[2], v[3]));
    const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(tag, v[0], v[1]));
    const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(tag, v[2], v[3]));
    v[0] = hn::BitCast(tag, hn::InterleaveLower(pairs, low01, low23));
    v[1] = hn::BitCast(tag, hn::InterleaveUpper(pairs, low01, low23));
    v[2] = hn::BitCast(tag, hn::InterleaveLower(pairs, high01, high23));
    v[3] = hn::BitCast(tag, hn::InterleaveUpper(pairs, high01, high23));
}

/// The node at `corner` of each of kLanes quads.
WEFT_MATH Vec3<Words> gather(const Word* rows, const NodeQuartet* quads, int corner) {
    const WordTag tag;
    hn::Vec<WordTag> v[4] = {loadRows(tag, rows, quads, corner), loadRows(tag, rows, quads + 1, corner),
                             loadRows(tag, rows, quads + 2, corner), loadRows(tag, rows, quads + 3, corner)};
    transpose(v);
    return {v[0], v[1], v[2]};
}

/// The spare word of each row is left meaningless.
WEFT_MATH void scatterAdd(const Vec3<Words>& values, Word* rows, const NodeQuartet* quads, int corner) {
    hn::Vec<WordTag> v[4] = {values.x.raw, values.y.raw, values.z.raw, values.z.raw};
    transpose(v);
    for (int i = 0; i < 4; ++i) addRows(WordTag{}, v[i], rows, quads + i, corner);
}

}  // namespace weft::cloth::HWY_NAMESPACE
