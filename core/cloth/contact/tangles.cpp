#include "core/cloth/contact/tangles.hpp"

#include <algorithm>

#include "core/cloth/contact/cells.hpp"
#include "core/cloth/contact/proximity.hpp"
#include "core/cloth/cpu/cpu_contact.hpp"
#include "core/cloth/space.hpp"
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

struct Tangle {
    std::vector<std::uint32_t> nodes;  ///< the first and the last are on different sides
    Point place;
};

/// Crossings come first.
std::vector<Tangle> findTangles(const ContactModel& model, std::span<const Point> points,
                                const std::vector<NearPair>& overlaps, float touching) {
    const ContactConstants& constants = model.constants;
    std::vector<Triangle> triangles = trianglesOf(model, 0, constants.clothCells);
    const std::size_t firstObstacle = triangles.size();
    std::ranges::copy(trianglesOf(model, constants.clothCells, constants.cellCount),
                      std::back_inserter(triangles));
    std::vector<Tangle> tangles;
    for (const Crossing& crossing : findCrossings(points, triangles, firstObstacle, constants.selfContact)) {
        const auto& [a, b, c] = triangles[crossing.triangle];
        tangles.push_back({{crossing.edge[0], crossing.edge[1], a, b, c}, crossing.place});
    }
    for (const NearPair& pair : overlaps) {
        if (pair.distance > touching) continue;
        const auto& [a, b, c, d] = pair.nodes.node;
        const Vector first = vectorOf(points[a]);
        tangles.push_back({{a, b, c, d}, pointOf(first + (vectorOf(points[b]) - first) * pair.along)});
    }
    return tangles;
}

/// Two rings of cloth around the marked nodes, and the whole of a marked collider, whose rings may be narrow.
void takeInSurroundings(const ContactModel& model, std::vector<bool>& marked) {
    std::vector<bool> markedPieces(model.pieces.size());
    for (std::size_t node = model.constants.clothNodes; node < marked.size(); ++node) {
        if (marked[node]) markedPieces[model.traits[node].piece] = true;
    }
    for (std::size_t node = model.constants.clothNodes; node < marked.size(); ++node) {
        marked[node] = markedPieces[model.traits[node].piece];
    }
    for (int ring = 0; ring < 2; ++ring) {
        const std::vector<bool> inner = marked;
        for (const NodeSet& cell : std::span(model.cells).first(model.constants.clothCells)) {
            if (std::ranges::none_of(cell.node, [&](std::uint32_t node) { return inner[node]; })) continue;
            for (const std::uint32_t node : cell.node) marked[node] = true;
        }
    }
}

}  // namespace

Tangles releaseTangles(ContactModel& model, std::span<const Point> points, double time,
                       std::size_t mostToFollow) {
    const ContactConstants& constants = model.constants;
    const std::vector<NodeTraits> before = model.traits;
    for (NodeTraits& traits : model.traits) traits.flags &= ~NodeTraits::kTangled;
    std::vector<NearPair> overlaps = findOverlaps(model);
    std::erase_if(overlaps, [&](const NearPair& pair) { return !isIgnored(pair, before); });

    // In a run, pairs may rightly come nearer than they can start.
    const std::vector<Tangle> tangles =
        findTangles(model, points, overlaps, (time == 0 ? 3 : 1) * kLeastClearance);
    Tangles found;
    std::vector<bool> followed(before.size());
    for (const Tangle& tangle : tangles) {
        const std::uint32_t low = std::min(tangle.nodes.front(), tangle.nodes.back());
        const std::uint32_t high = std::max(tangle.nodes.front(), tangle.nodes.back());
        const auto isLoose = [&](std::uint32_t side) {
            return std::ranges::all_of(tangle.nodes, [&](std::uint32_t node) {
                return before[node].piece != before[side].piece || before[node].mobility > 0;
            });
        };
        // Cloth that is pinned to something was meant to touch it, and cannot slide off.
        const bool canPart = isLoose(low) || isLoose(high);
        const bool follow =
            canPart && before[low].piece != before[high].piece && tangles.size() <= mostToFollow;
        bool isFree = false;
        for (const std::uint32_t node : tangle.nodes) {
            model.traits[node].flags = before[node].flags;
            if (follow) followed[node] = true;
            isFree = isFree || before[node].mobility > 0;
        }
        if (isFree && found.count++ == 0) found = {1, {low, high}, tangle.place};
    }
    takeInSurroundings(model, followed);
    for (std::size_t node = 0; node < followed.size(); ++node) {
        if (followed[node]) model.traits[node].flags |= NodeTraits::kTangled;
    }

    for (const NearPair& pair : overlaps) {
        if (isIgnored(pair, model.traits)) continue;
        for (const std::uint32_t node : pair.nodes.node) {
            if (node >= constants.clothNodes) continue;
            float& allowance = model.traits[node].allowance;
            allowance = std::min(allowance, pair.distance - constants.growth * static_cast<float>(time));
        }
    }
    return found;
}

}  // namespace weft::cloth
