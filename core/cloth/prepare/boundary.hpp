#pragma once

#include <map>
#include <vector>

#include "core/cloth/prepare/geometry.hpp"

namespace weft::cloth {

/// Nodes that follow one another along a boundary. A whole loop ends with its first node again.
using BoundaryRun = std::vector<std::uint32_t>;

/// The edges of a cloth that only one triangle uses. It does not rely on the triangles' winding.
class Boundary {
public:
    Boundary(const Geometry& geometry, std::size_t cloth);

    [[nodiscard]] bool contains(std::uint32_t node) const { return neighbours_.contains(node); }
    /// A run for each edge at `node`, that goes on until it is back, or the boundary forks or ends.
    [[nodiscard]] std::vector<BoundaryRun> walksFrom(std::uint32_t node) const;

private:
    std::map<std::uint32_t, std::vector<std::uint32_t>> neighbours_;
};

/// [node of the run] m along it from its first, at rest.
std::vector<double> distancesAlong(const BoundaryRun& run, const Geometry& geometry);

/// The run that one side of a seam names. `path` is its place in the parameters. Throws BadInput.
BoundaryRun findRun(const RunSetup& run, const std::string& path, const Setup& setup,
                    const Geometry& geometry, const Boundary& boundary);

}  // namespace weft::cloth
