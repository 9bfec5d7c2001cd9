#pragma once

// Bending by a shape operator on each triangle. A wing is the far corner of the neighbour across an edge. Its
// deviation, from where the triangle's own frame would carry it, measures the change of that hinge's angle,
// and the energy is a quadratic form in the three deviations. On flat cloth that is linear in the positions:
// the stiffness cannot grow when a triangle is squashed, and no angle wraps.

#include "core/cloth/math/membrane.hpp"

namespace weft::cloth {

template <class Real>
struct BendingRest {
    Real along1[3], along2[3];  ///< [wing] its rest place as a combination of edges 1 and 2
    Real stiffness[6];          ///< minus the quadratic form: 00, 11, 22, 01, 02, 12
};

/// Only cloth that is curved at rest needs this.
template <class Real>
struct CurveRest {
    Real lift[3];       ///< [wing] its rest height above the triangle's plane
    Real inverseCross;  ///< 1 / |edge 1 x edge 2| at rest
};

template <class Real>
struct BendingForces {
    EdgeForces<Real> edges;
    Vec3<Real> wings[3];
    Real twiceEnergy;
};

template <bool Curved, class Real>
WEFT_MATH BendingForces<Real> bendingForces(const BendingRest<Real>& rest, const CurveRest<Real>& curve,
                                            const Vec3<Real>& edge1, const Vec3<Real>& edge2,
                                            const Vec3<Real> (&wings)[3]) {
    Vec3<Real> off[3];
    for (int i = 0; i < 3; ++i)
        off[i] = mulTake(edge2, rest.along2[i], mulTake(edge1, rest.along1[i], wings[i]));

    // The normal is a unit vector at rest, and fades smoothly to zero as the triangle is squashed.
    [[maybe_unused]] Vec3<Real> normal{};
    [[maybe_unused]] Real shrink{};
    if constexpr (Curved) {
        const Vec3<Real> area = cross(edge1, edge2) * curve.inverseCross;
        shrink = inverseRoot(mulAdd(dot(area, area), Real(0.5F), Real(0.5F)));
        normal = area * shrink;
        for (int i = 0; i < 3; ++i) off[i] = mulTake(normal, curve.lift[i], off[i]);
    }

    const auto& k = rest.stiffness;
    BendingForces<Real> out;
    auto& on = out.wings;
    on[0] = blend(off, k[0], k[3], k[4]);
    on[1] = blend(off, k[3], k[1], k[5]);
    on[2] = blend(off, k[4], k[5], k[2]);
    out.twiceEnergy = -(dot(off[0], on[0]) + dot(off[1], on[1]) + dot(off[2], on[2]));
    out.edges.first = blend(on, -rest.along1[0], -rest.along1[1], -rest.along1[2]);
    out.edges.second = blend(on, -rest.along2[0], -rest.along2[1], -rest.along2[2]);

    if constexpr (Curved) {
        const Vec3<Real> onNormal = blend(on, curve.lift[0], curve.lift[1], curve.lift[2]);
        const Vec3<Real> onCross =
            mulTake(normal, dot(normal, onNormal) * Real(0.5F), onNormal) * (shrink * curve.inverseCross);
        out.edges.first = out.edges.first - cross(edge2, onCross);
        out.edges.second = out.edges.second - cross(onCross, edge1);
    }
    return out;
}

/// Viscosity on the rate at which a triangle's flex, the root of twice its energy, changes. No rigid motion
/// changes that number. `ratio` is the damping time over the time since `lastFlex`, which is negative if
/// there is none yet.
template <class Real>
WEFT_MATH void dampBending(BendingForces<Real>& forces, Real& lastFlex, float ratio) {
    const Real squared = larger(forces.twiceEnergy, Real(1e-12F));
    const Real inverse = inverseRoot(squared);
    const Real flex = squared * inverse;
    const Real known = larger(Real(0.0F), -larger(-lastFlex * Real(1e9F), Real(-1.0F)));
    const Real factor = Real(1.0F) + known * Real(ratio) * (flex - lastFlex) * inverse;
    lastFlex = flex;
    forces.edges = {forces.edges.first * factor, forces.edges.second * factor};
    for (auto& wing : forces.wings) wing = wing * factor;
}

/// A quad's corners, then its wings across the edges 0-1, 1-2, 0-3 and 3-2.
constexpr int kStencilSize = 8;

/// One triangle of a quad, from the stencil's offsets to corner 0.
template <bool Curved, class Real>
WEFT_MATH BendingForces<Real> halfBendingForces(int half, const BendingRest<Real>& rest,
                                                const CurveRest<Real>& curve,
                                                const Vec3<Real> (&offsets)[kStencilSize]) {
    const Vec3<Real> wings[3] = {offsets[3 - 2 * half], offsets[4 + 2 * half], offsets[5 + 2 * half]};
    return bendingForces<Curved>(rest, curve, offsets[1 + 2 * half], offsets[2], wings);
}

/// `forces` sums to exactly zero.
template <class Real, class Words>
WEFT_MATH void gatherBendingForces(const BendingForces<Real>& a, const BendingForces<Real>& b,
                                   Vec3<Words> (&forces)[kStencilSize]) {
    forces[1] = roundToWords(a.edges.first + b.wings[0]);
    forces[2] = roundToWords(a.edges.second + b.edges.second);
    forces[3] = roundToWords(b.edges.first + a.wings[0]);
    forces[4] = roundToWords(a.wings[1]);
    forces[5] = roundToWords(a.wings[2]);
    forces[6] = roundToWords(b.wings[1]);
    forces[7] = roundToWords(b.wings[2]);
    forces[0] = Vec3<Words>{};
    for (int i = 1; i < kStencilSize; ++i) forces[0] = forces[0] - forces[i];
}

}  // namespace weft::cloth
