#pragma once

#include <span>

#include "core/cloth/contact/contact_model.hpp"
#include "core/cloth/prepare/quads.hpp"

namespace weft::cloth {

/// Appends a mesh's quads to the model's cells, in the tree's order. `points` and the model's traits are by
/// the model's nodes, and `numberOf` takes the mesh's nodes there.
void appendCells(std::span<const Quad> quads, std::span<const std::uint32_t> numberOf,
                 std::span<const Point> points, ContactModel& model);

std::vector<Triangle> trianglesOf(const ContactModel& model, std::uint32_t firstCell, std::uint32_t endCell);

}  // namespace weft::cloth
