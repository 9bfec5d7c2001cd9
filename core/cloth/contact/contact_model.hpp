#pragma once

#include <vector>

#include "core/cloth/contact/records.hpp"

namespace weft::cloth {

/// What a back end needs for contact between triangles. See ContactArrays for the members.
struct ContactModel {
    ContactConstants constants{};
    double unit = 0;  ///< m
    std::vector<NodeSet> cells;
    std::vector<CellParts> cellParts;
    std::vector<Piece> pieces;
    std::vector<RestPlace> restPlaces;
    std::vector<Vec3<float>> bodyShapes;
    std::vector<SolverStitch> stitches;
    std::vector<NodeTraits> traits;
    std::vector<NodePath> paths;  ///< at the start, like `whereabouts`; those of fixed colliders stay
    std::vector<Vec3<float>> whereabouts;
};

}  // namespace weft::cloth
