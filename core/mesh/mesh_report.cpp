#include "core/mesh/mesh_report.hpp"

#include <utility>

#include "core/mesh/distinct_points.hpp"

namespace weft {

MeshReport reportOn(const Mesh& mesh) {
    DistinctPoints distinct(mesh.positions.size());
    for (const Point& position : mesh.positions) distinct.numberOf(position);

    MeshReport report{.vertices = distinct.size(),
                      .triangles = mesh.triangles.size(),
                      .area = areaOf(mesh),
                      .bounds = boundsOf(mesh),
                      .problems = repair(mesh).problems};
    if (std::string hint = unitHint(mesh); !hint.empty())
        report.problems.push_back({"units", 1, std::move(hint)});
    return report;
}

}  // namespace weft
