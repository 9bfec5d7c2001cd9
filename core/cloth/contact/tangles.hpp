#pragma once

#include <optional>
#include <span>

#include "core/cloth/contact/contact_model.hpp"
#include "core/mesh/mesh.hpp"

namespace weft::cloth {

/// Where surfaces cross or touch.
struct Tangles {
    std::size_t count = 0;     ///< of pairs that do
    std::uint32_t nodes[2]{};  ///< of one such pair, a node of each side, in rising order
    Point place{};             ///< m, of that pair
};

/// Of the nodes that the model's traits call tangled, only those that do cross or touch something stay so.
/// While there are at most `mostToFollow` tangles, those between two pieces take in their surroundings as
/// well, so that the pieces can slide apart. Pairs that this brings under contact keep the distance they have
/// at `time` (s), and then grow apart gently. `points` (m) are where the model's paths start.
Tangles releaseTangles(ContactModel& model, std::span<const Point> points, double time,
                       std::size_t mostToFollow);

}  // namespace weft::cloth
