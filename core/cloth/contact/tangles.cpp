#include "core/cloth/contact/tangles.hpp"

#include <algorithm>

#include "core/cloth/contact/cells.hpp"
#include "core/cloth/contact/proximity.hpp"
#include "core/cloth/cpu/cpu_contact.hpp"
#include "core/mesh/crossings.hpp"

namespace weft::cloth {
namespace {

bool isIgnored(const NearPair& pair, const std::vector<NodeTraits>& traits) {
    const auto& node = pair.nodes.node;
    const NodeTraits four[4] = {traits[node[0]], traits[node[1]], traits[node[2]], traits[node[3]]};
    return pair.kind == PairKind::VertexTriangle
               ? onBothSides<PairKind::VertexTriangle>(four, NodeTraits::kTangled)
               : onBothSides<PairKind::EdgeEdge>(four, NodeTraits::kTangled);
}

}  // namespace

std::optional<Tangle> releaseTangles(ContactModel& model, std::span<const Point> points, double time) {
    const ContactConstants& constants = model.constants;
    const std::vector<NodeTraits> before = model.traits;
    for (NodeTraits& traits : model.traits) traits.flags &= ~NodeTraits::kTangled;
    std::vector<NearPair> overlaps = findOverlaps(model);
    std::erase_if(overlaps, [&](const NearPair& pair) { return !isIgnored(pair, before); });

    std::optional<Tangle> example;
    const auto keepTangled = [&](std::span<const std::uint32_t> nodes, const Point& place) {
        bool isFree = false;
        for (const std::uint32_t node : nodes) {
            model.traits[node].flags = before[node].flags;
            isFree = isFree || before[node].mobility > 0;
        }
        const auto [low, high] = std::minmax(nodes.front(), nodes.back());
        const Tangle tangle{{low, high}, place};
        if (isFree && (!example || tangle.place < example->place)) example = tangle;
    };
    std::vector<Triangle> triangles = trianglesOf(model, 0, constants.clothCells);
    const std::size_t firstObstacle = triangles.size();
    std::ranges::copy(trianglesOf(model, constants.clothCells, constants.cellCount),
                      std::back_inserter(triangles));
    for (const Crossing& crossing : findCrossings(points, triangles, firstObstacle, constants.selfContact)) {
        const auto& [a, b, c] = triangles[crossing.triangle];
        keepTangled(std::array{crossing.edge[0], crossing.edge[1], a, b, c}, crossing.place);
    }
    for (const NearPair& pair : overlaps) {
        if (pair.distance > 3 * kLeastClearance) continue;
        keepTangled(pair.nodes.node, points[std::min(pair.nodes.node[0], pair.nodes.node[3])]);
    }

    for (const NearPair& pair : overlaps) {
        if (isIgnored(pair, model.traits)) continue;
        for (const std::uint32_t node : pair.nodes.node) {
            if (node >= constants.clothNodes) continue;
            float& allowance = model.traits[node].allowance;
            allowance = std::min(allowance, pair.distance - constants.growth * static_cast<float>(time));
        }
    }
    return example;
}

}  // namespace weft::cloth
