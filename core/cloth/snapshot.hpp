#pragma once

#include <vector>

#include "core/cloth/prepare/geometry.hpp"
#include "core/cloth/solver.hpp"

namespace weft::cloth {

/// A solver's state in SI units, by the geometry's nodes.
struct Snapshot {
    std::vector<Point> positions;   ///< m
    std::vector<Point> velocities;  ///< m/s; empty at the start
};

/// `stepTime` (s) is that of the state, which may be shorter than the model's.
Snapshot snapshotOf(const State& state, const Model& model, double stepTime);
State stateOf(const Snapshot& snapshot, const Geometry& geometry, const Model& model, const Point& gravity);

}  // namespace weft::cloth
