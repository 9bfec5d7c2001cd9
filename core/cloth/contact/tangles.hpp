#pragma once

#include <optional>
#include <span>

#include "core/cloth/contact/contact_model.hpp"
#include "core/mesh/mesh.hpp"

namespace weft::cloth {

/// One place where two surfaces cross or touch.
struct Tangle {
    std::uint32_t nodes[2];  ///< one of each, in rising order
    Point place;             ///< m
};

/// Of the nodes that the model's traits call tangled, only those that do cross or touch something stay so.
/// Pairs that this brings under contact keep the distance they have at `time` (s), and then grow apart
/// gently. `points` (m) are where the model's paths start. Returns a tangle, if one is left.
std::optional<Tangle> releaseTangles(ContactModel& model, std::span<const Point> points, double time);

}  // namespace weft::cloth
