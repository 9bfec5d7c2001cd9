#pragma once

#include <vector>

#include "core/cloth/math/bending.hpp"
#include "core/cloth/prepare/geometry.hpp"

namespace weft::cloth {

/// A triangle's rest data in SI units. All zero for the missing half of a quad.
struct Element {
    MembraneRest<float> membrane;
    BendingRest<float> bending;
    CurveRest<float> curve;
};

/// A node's lumped mass, and stiffnesses that bound the frequencies: no mode of either force has a squared
/// frequency above the largest stiffness / mass of a node.
struct NodeLoad {
    double mass = 0;      ///< kg
    double membrane = 0;  ///< N/m
    double bending = 0;   ///< N/m
};

struct Elements {
    std::vector<std::array<Element, 2>> quads;
    std::vector<NodeLoad> nodes;
};

Elasticity elasticityOf(const Fabric& fabric);

/// Softens the very thinnest triangles, and says so. Where `pinned` holds a whole triangle, it clamps its
/// neighbours. Throws BadInput for a cloth without area.
Elements prepareElements(const Geometry& geometry, const Setup& setup, const std::vector<bool>& pinned,
                         const Log& log);

}  // namespace weft::cloth
