#pragma once

// Distances in doubles, by sampling and with none of the solver's geometry.

#include <algorithm>
#include <array>
#include <cmath>

#include "core/cloth/contact/records.hpp"
#include "core/mesh/mesh.hpp"

namespace weft::cloth {

using Exact = Vec3<double>;
using PairCorners = std::array<Exact, 4>;

inline Exact exactOf(const Point& point) {
    return {point[0], point[1], point[2]};
}

inline double lengthOf(const Exact& vector) {
    return std::sqrt(dot(vector, vector));
}

inline double distanceToSegment(const Exact& point, const Exact& from, const Exact& to) {
    const Exact way = to - from;
    const double share = std::clamp(dot(point - from, way) / (dot(way, way) + 1e-300), 0.0, 1.0);
    return lengthOf(from + way * share - point);
}

/// On [0, 1]. Samples ever more densely around the least so far, which for a convex function misses nothing.
template <class Function>
double leastOfConvex(const Function& function) {
    double best = 0.5;
    double least = function(best);
    for (int halvings = 1; halvings < 32; ++halvings) {
        const double spacing = std::ldexp(1.0, -halvings);
        for (const double share : {std::max(0.0, best - spacing), std::min(1.0, best + spacing)}) {
            const double value = function(share);
            if (value >= least) continue;
            least = value;
            best = share;
        }
    }
    return least;
}

inline double trueDistance(PairKind kind, const PairCorners& at) {
    return leastOfConvex([&](double share) {
        if (kind == PairKind::EdgeEdge)
            return distanceToSegment(at[0] + (at[1] - at[0]) * share, at[2], at[3]);
        return distanceToSegment(at[0], at[1] + (at[2] - at[1]) * share, at[1] + (at[3] - at[1]) * share);
    });
}

}  // namespace weft::cloth
