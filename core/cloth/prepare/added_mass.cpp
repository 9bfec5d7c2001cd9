#include "core/cloth/prepare/added_mass.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace weft::cloth {
namespace {

constexpr double kMassBudget = 0.01;
constexpr double kWorthwhileGain = 1.5;

/// Bending counts several times because it is evaluated less often, and so must be the slower force.
double stiffnessOf(const NodeLoad& node) {
    return node.membrane + 4 * node.bending;
}

double massLacking(const NodeLoad& node, double squaredFrequency) {
    return std::max(0.0, stiffnessOf(node) / squaredFrequency - node.mass);
}

double totalMass(std::span<const NodeLoad> nodes) {
    double mass = 0;
    for (const NodeLoad& node : nodes) mass += node.mass;
    return mass;
}

/// The least squared frequency that the budget can buy. The lacking mass is convex and piecewise linear in
/// its inverse, so Newton's method ends after a few rounds.
double affordableSquaredFrequency(std::span<const NodeLoad> nodes) {
    const double budget = kMassBudget * totalMass(nodes);
    double squaredFrequency = 0;
    for (;;) {
        double stiffness = 0;
        double mass = budget;
        for (const NodeLoad& node : nodes) {
            if (stiffnessOf(node) < squaredFrequency * node.mass) continue;
            stiffness += stiffnessOf(node);
            mass += node.mass;
        }
        if (!(stiffness / mass > 1.0001 * squaredFrequency))
            return std::max(squaredFrequency, stiffness / mass);
        squaredFrequency = stiffness / mass;
    }
}

}  // namespace

void addMassAtStiffNodes(const Geometry& geometry, const Setup& setup, std::vector<NodeLoad>& nodes,
                         const Log& log) {
    const auto nodesOf = [&](const ClothRanges& cloth) {
        return std::span(nodes).subspan(cloth.nodes.begin, cloth.nodes.size());
    };
    // All cloths share one step, so none is weighted beyond what the stiffest can afford.
    double target = 0;
    for (const ClothRanges& cloth : geometry.cloths) {
        target = std::max(target, affordableSquaredFrequency(nodesOf(cloth)));
    }
    double highest = 0;
    for (NodeLoad& node : nodes) {
        node.mass = std::max(node.mass, 1e-30);  // all its triangles may have vanished in rounding
        highest = std::max(highest, stiffnessOf(node) / node.mass);
    }
    const double gain = std::sqrt(highest / target);
    if (gain < kWorthwhileGain) return;

    for (std::size_t index = 0; index < geometry.cloths.size(); ++index) {
        const std::span<NodeLoad> cloth = nodesOf(geometry.cloths[index]);
        const double before = totalMass(cloth);
        std::size_t weighted = 0;
        for (NodeLoad& node : cloth) {
            const double lacking = massLacking(node, target);
            node.mass += lacking;
            weighted += lacking > 0 ? 1 : 0;
        }
        if (weighted == 0) continue;
        log({Level::Warning, "cloth",
             fmt::format(
                 "{}: added {:.2g}% to its mass, at {} vertices of small or thin triangles, for steps {:.3g} "
                 "times as long",
                 setup.cloths[index].name, 100 * (totalMass(cloth) / before - 1), weighted, gain),
             "Remesh with more even triangles to avoid this."});
    }
}

}  // namespace weft::cloth
