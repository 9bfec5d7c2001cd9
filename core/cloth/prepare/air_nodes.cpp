#include "core/cloth/prepare/air_nodes.hpp"

#include <cmath>

#include "core/cloth/prepare/pieces.hpp"

namespace weft::cloth {

void bindAir(const Geometry& geometry, const Model& model, Bindings& bindings) {
    const std::vector<Triangle> triangles = nodeTriangles(geometry, model.nodeOf);
    const Incidence incidence(model.mass.size(), triangles);
    const double volume = std::pow(AirNode::kLength * model.quantum, 2) * model.quantum;
    for (std::uint32_t node = 0; node < model.mass.size(); ++node) {
        const auto first = static_cast<std::uint32_t>(bindings.farEdges.size());
        for (const std::uint32_t triangle : incidence.at(node)) {
            const auto& [a, b, c] = triangles[triangle];
            bindings.farEdges.push_back({a == node ? c : a, b == node ? c : b});
        }
        bindings.airNodes.push_back({first, static_cast<std::uint32_t>(bindings.farEdges.size()),
                                     static_cast<float>(volume / model.mass[node])});
    }
}

}  // namespace weft::cloth
