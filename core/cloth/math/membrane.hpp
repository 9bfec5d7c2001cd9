#pragma once

// Corotated orthotropic membrane: the energy is quadratic in S - I, where F = R S is the polar decomposition
// of a triangle's 3 x 2 deformation gradient. Unlike Green's strain it does not stiffen as the cloth
// stretches.

#include "core/cloth/math/vec3.hpp"

namespace weft::cloth {

/// Plane-stress moduli in N/m; u runs along the warp and v along the weft.
struct Elasticity {
    float uu, vv, coupling, twiceShear;
};

template <class Real>
struct MembraneRest {
    Real du1, dv1, du2, dv2;  ///< gradients of the barycentric weights at the ends of edges 1 and 2
    Real weight;              ///< minus the rest area, so that the energy's gradient comes out as a force
};

template <class Real>
struct Symmetric2 {
    Real uu, vv, uv;
};

template <class Real>
struct Deformation {
    Vec3<Real> alongWarp, alongWeft;  ///< the columns of F
    Symmetric2<Real> stretch;         ///< S
    Real inverseDeterminant, inverseTrace;
};

/// Forces on the far ends of a triangle's two edges; the shared corner takes minus their sum.
template <class Real>
struct EdgeForces {
    Vec3<Real> first, second;
};

template <class Real>
WEFT_MATH Deformation<Real> deformation(const MembraneRest<Real>& rest, const Vec3<Real>& edge1,
                                        const Vec3<Real>& edge2) {
    const Vec3<Real> warp = blend(edge1, rest.du1, edge2, rest.du2);
    const Vec3<Real> weft = blend(edge1, rest.dv1, edge2, rest.dv2);
    const Real uu = dot(warp, warp);
    const Real vv = dot(weft, weft);
    const Real uv = dot(warp, weft);
    // The floor lies just above rounding noise, and keeps a triangle squashed to a line finite.
    const Real diagonal = uu * vv;
    const Real squaredArea = larger(mulTake(uv, uv, diagonal), mulAdd(diagonal, Real(1e-6F), Real(1e-12F)));
    const Real inverseArea = inverseRoot(squaredArea);
    // The square root of a 2 x 2 matrix C is (C + sqrt(det C) I) over the root's trace.
    const Real shiftedUu = mulAdd(squaredArea, inverseArea, uu);
    const Real shiftedVv = mulAdd(squaredArea, inverseArea, vv);
    const Real inverseTrace = inverseRoot(shiftedUu + shiftedVv);
    return {warp,
            weft,
            {shiftedUu * inverseTrace, shiftedVv * inverseTrace, uv * inverseTrace},
            inverseArea,
            inverseTrace};
}

template <class Real>
WEFT_MATH Symmetric2<Real> stress(const Elasticity& moduli, const Symmetric2<Real>& stretch) {
    const Real uu = stretch.uu - Real(1.0F);
    const Real vv = stretch.vv - Real(1.0F);
    return {blend(uu, Real(moduli.uu), vv, Real(moduli.coupling)),
            blend(vv, Real(moduli.vv), uu, Real(moduli.coupling)), stretch.uv * Real(moduli.twiceShear)};
}

template <class Real>
WEFT_MATH EdgeForces<Real> membraneForces(const Elasticity& moduli, const MembraneRest<Real>& rest,
                                          const Vec3<Real>& edge1, const Vec3<Real>& edge2) {
    const Deformation<Real> state = deformation(rest, edge1, edge2);
    const Symmetric2<Real>& s = state.stretch;
    const Symmetric2<Real> t = stress(moduli, s);
    // An orthotropic stress does not commute with S. Without this skew part the triangle would exert a
    // torque.
    const Real skew = blend(t.uv, s.uu - s.vv, s.uv, t.vv - t.uu);
    const Real upper = mulAdd(skew, state.inverseTrace, t.uv);
    const Real lower = mulTake(skew, state.inverseTrace, t.uv);
    const Real scale = state.inverseDeterminant * rest.weight;
    const Real uu = mulTake(s.uv, lower, s.vv * t.uu) * scale;
    const Real vv = mulTake(s.uv, upper, s.uu * t.vv) * scale;
    const Real uv = mulTake(s.uv, t.vv, s.vv * upper) * scale;
    const Vec3<Real> pullU = blend(state.alongWarp, uu, state.alongWeft, uv);
    const Vec3<Real> pullV = blend(state.alongWarp, uv, state.alongWeft, vv);
    return {blend(pullU, rest.du1, pullV, rest.dv1), blend(pullU, rest.du2, pullV, rest.dv2)};
}

WEFT_MATH float membraneEnergy(const Elasticity& moduli, float weight, const Symmetric2<float>& stretch) {
    const Symmetric2<float> t = stress(moduli, stretch);
    return -0.5F * weight * (t.uu * (stretch.uu - 1) + t.vv * (stretch.vv - 1) + 2 * t.uv * stretch.uv);
}

/// The larger principal stretch, less 1.
WEFT_MATH float principalStrain(const Symmetric2<float>& stretch) {
    const float half = 0.5F * (stretch.uu - stretch.vv);
    return 0.5F * (stretch.uu + stretch.vv) - 1 + sqrtf(half * half + stretch.uv * stretch.uv);
}

/// A quad is two triangles, (0, 1, 2) and (0, 3, 2), that share the diagonal from corner 0 to corner 2.
/// Working in quads saves a third of the loads and stores. `forces` sums to exactly zero.
template <class Real, class Words>
WEFT_MATH void quadMembraneForces(const Elasticity& moduli, const MembraneRest<Real> (&rest)[2],
                                  const Vec3<Words> (&corners)[4], Vec3<Words> (&forces)[4]) {
    const Vec3<Real> diagonal = toReals(corners[2] - corners[0]);
    const EdgeForces<Real> a = membraneForces(moduli, rest[0], toReals(corners[1] - corners[0]), diagonal);
    const EdgeForces<Real> b = membraneForces(moduli, rest[1], toReals(corners[3] - corners[0]), diagonal);
    forces[1] = roundToWords(a.first);
    forces[2] = roundToWords(a.second + b.second);
    forces[3] = roundToWords(b.first);
    forces[0] = Vec3<Words>{} - forces[1] - forces[2] - forces[3];
}

}  // namespace weft::cloth
