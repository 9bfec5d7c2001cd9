#pragma once

// How near the two sides of a pair are, and how near they come. Closest points only suggest a direction:
// every claim that a pair is apart rests on a plane between its corners, so rounding can make it timid but
// not wrong.

#include "core/cloth/contact/records.hpp"

namespace weft::cloth {

/// The last three nodes of a pair, as seen from the first.
struct PairShape {
    Vec3<float> to[3];
};

WEFT_MATH PairShape advanced(const PairShape& shape, const PairShape& move, float share) {
    return {{mulAdd(move.to[0], share, shape.to[0]), mulAdd(move.to[1], share, shape.to[1]),
             mulAdd(move.to[2], share, shape.to[2])}};
}

struct Nearest {
    Vec3<float> normal;  ///< towards the first node's side
    float distance;
    float weights[4];  ///< as in Push
};

/// From the second side's point to the first side's.
WEFT_MATH Vec3<float> separation(const float (&weights)[4], const PairShape& shape) {
    return blend(shape.to, weights[1], weights[2], weights[3]);
}

WEFT_MATH float withinUnit(float value) {
    return smaller(1.0F, larger(value, 0.0F));
}

WEFT_MATH float quotient(float a, float b) {
#ifdef __CUDA_ARCH__
    return __fdividef(a, b + 1e-30F);
#else
    return a / (b + 1e-30F);
#endif
}

WEFT_MATH Vec3<float> across(const Vec3<float>& vector, const Vec3<float>& line) {
    return mulTake(line, quotient(dot(vector, line), dot(line, line)), vector);
}

WEFT_MATH void setDirection(Nearest& nearest, const Vec3<float>& apart) {
    const float squared = dot(apart, apart);
    const float inverse = inverseRoot(squared + 1e-30F);
    nearest.normal = apart * inverse;
    nearest.distance = squared * inverse;
}

WEFT_MATH bool isInterior(float share) {
    return share > 0 && share < 1;
}

WEFT_MATH Nearest nearestToTriangle(const PairShape& shape) {
    const Vec3<float> point = shape.to[0] * -1.0F;
    const Vec3<float> first = shape.to[1] - shape.to[0];
    const Vec3<float> second = shape.to[2] - shape.to[0];
    const Vec3<float> face = cross(first, second);
    const float size = dot(face, face);
    float u = dot(cross(point, second), face);
    float v = dot(cross(first, point), face);
    Vec3<float> apart{};
    if (u > 0 && v > 0 && u + v < size && size > 1e-24F) {
        const float inverse = quotient(1, size);
        u *= inverse;
        v *= inverse;
        apart = face * (dot(point, face) * inverse);
    } else {
        // At most two edges face the point. The nearest point is on the one towards which it lies from their
        // corner, but trying all three has no branch.
        const Vec3<float> third = shape.to[2] - shape.to[1];
        const float a = withinUnit(quotient(dot(point, first), dot(first, first)));
        const float b = withinUnit(quotient(dot(point, second), dot(second, second)));
        const float c = withinUnit(quotient(-dot(shape.to[1], third), dot(third, third)));
        const Vec3<float> fromFirst = mulTake(first, a, point);
        const Vec3<float> fromSecond = mulTake(second, b, point);
        const Vec3<float> fromThird = mulAdd(third, c, shape.to[1]) * -1.0F;
        const bool secondWins = dot(fromSecond, fromSecond) < dot(fromFirst, fromFirst);
        apart = secondWins ? fromSecond : fromFirst;
        const bool thirdWins = dot(fromThird, fromThird) < dot(apart, apart);
        apart = thirdWins ? fromThird : apart;
        u = thirdWins ? 1 - c : (secondWins ? 0 : a);
        v = thirdWins ? c : (secondWins ? b : 0);
        // Rounding would tilt the plane into the far end of a long edge.
        if (isInterior(thirdWins ? c : u + v))
            apart = across(apart, thirdWins ? third : (secondWins ? second : first));
    }
    Nearest nearest{{}, 0, {1, u + v - 1, -u, -v}};
    setDirection(nearest, apart);
    return nearest;
}

/// It works in the plane across the longer edge, where that edge is a point. However nearly parallel the two
/// are, the direction then cannot tilt into the longer one's far end.
WEFT_MATH Nearest nearestOfEdges(const PairShape& shape) {
    const Vec3<float> first = shape.to[0];
    const Vec3<float> second = shape.to[2] - shape.to[1];
    const bool firstIsLonger = dot(first, first) > dot(second, second);
    const Vec3<float> longer = firstIsLonger ? first : second;
    const Vec3<float> shorter = firstIsLonger ? second : first;
    const Vec3<float> offset = shape.to[1] * (firstIsLonger ? 1.0F : -1.0F);  // from the longer's start
    const Vec3<float> seen = across(shorter, longer);
    const bool parallel = dot(seen, seen) <= 1e-10F * dot(shorter, shorter);
    float onShorter =
        parallel ? 0.5F : withinUnit(quotient(-dot(across(offset, longer), seen), dot(seen, seen)));
    const float onLonger =
        withinUnit(quotient(dot(mulAdd(shorter, onShorter, offset), longer), dot(longer, longer)));
    Vec3<float> apart{};
    if (isInterior(onLonger)) {
        apart = across(mulAdd(shorter, onShorter, offset), longer);
        if (isInterior(onShorter) && !parallel) apart = across(apart, seen);
        apart = across(apart, longer);
    } else {
        const Vec3<float> fromEnd = mulTake(longer, onLonger, offset);
        onShorter = withinUnit(quotient(-dot(fromEnd, shorter), dot(shorter, shorter)));
        apart = isInterior(onShorter) ? across(fromEnd, shorter) : mulAdd(shorter, onShorter, fromEnd);
    }
    const float u = firstIsLonger ? onLonger : onShorter;
    const float v = firstIsLonger ? onShorter : onLonger;
    Nearest nearest{{}, 0, {1 - u, u, v - 1, -v}};
    setDirection(nearest, apart * (firstIsLonger ? -1.0F : 1.0F));
    return nearest;
}

template <PairKind Kind>
WEFT_MATH Nearest nearestOf(const PairShape& shape) {
    return Kind == PairKind::VertexTriangle ? nearestToTriangle(shape) : nearestOfEdges(shape);
}

/// The width of the empty slab, square to `normal`, between the two sides. While the nodes move in straight
/// lines it is concave in time, so a slab that is there at two times is there in between.
template <PairKind Kind>
WEFT_MATH float slabWidth(const Vec3<float>& normal, const PairShape& shape) {
    const float second = dot(normal, shape.to[0]);
    const float others = larger(dot(normal, shape.to[1]), dot(normal, shape.to[2]));
    return Kind == PairKind::VertexTriangle ? -larger(second, others) : smaller(0.0F, second) - others;
}

/// Whether the pair provably keeps `clearance` all the way. If not, `nearest` is where the proof ended.
template <PairKind Kind>
WEFT_MATH bool staysClear(const PairShape& start, const PairShape& move, float clearance, int mostSlabs,
                          Nearest& nearest) {
    const PairShape end = advanced(start, move, 1);
    PairShape now = start;
    float time = 0;
    for (int slab = 1;; ++slab) {
        nearest = nearestOf<Kind>(now);
        const float spareNow = slabWidth<Kind>(nearest.normal, now) - clearance;
        const float spareAtEnd = slabWidth<Kind>(nearest.normal, end) - clearance;
        if (spareNow >= 0 && spareAtEnd >= 0) return true;
        if (!(spareNow > 0.05F * clearance) || slab == mostSlabs) return false;
        time += (1 - time) * 0.999F * quotient(spareNow, spareNow - spareAtEnd);
        now = advanced(start, move, time);
    }
}

WEFT_MATH Vec3<float> offsetBetween(const Vec3<Word>& from, const Vec3<Word>& to) {
    return toReals(to - from) * float{kGrain};
}

/// A pair's straight way through a batch.
struct PairPath {
    PairShape start, move;
    float allowance;
};

WEFT_MATH PairPath pathOf(const NodeSet& nodes, const NodePath* paths) {
    const NodePath& first = viewWhole(paths[nodes.node[0]]);
    PairPath path{{}, {}, first.allowance};
    WEFT_UNROLL
    for (int i = 0; i < 3; ++i) {
        const NodePath& other = viewWhole(paths[nodes.node[i + 1]]);
        path.start.to[i] = offsetBetween(first.place, other.place);
        path.move.to[i] = other.move - first.move;
        path.allowance = smaller(path.allowance, other.allowance);
    }
    return path;
}

/// Whether both sides of a pair have a node with `flag`.
template <PairKind Kind>
WEFT_MATH bool onBothSides(const NodeTraits (&traits)[4], std::uint32_t flag) {
    const std::uint32_t first = traits[0].flags | (Kind == PairKind::EdgeEdge ? traits[1].flags : 0);
    const std::uint32_t second =
        traits[2].flags | traits[3].flags | (Kind == PairKind::EdgeEdge ? 0 : traits[1].flags);
    return (first & second & flag) != 0;
}

}  // namespace weft::cloth
