#pragma once

#include "core/cloth/contact/contact_scene.hpp"
#include "core/cloth/snapshot.hpp"

namespace weft::cloth {

/// Fits a new scene to the snapshot from which its solver starts, and returns whether anything is tangled. At
/// the start of a run it lifts the snapshot's cloth by a hair if that helps, and warns of what is left.
bool startContact(ContactScene& scene, const Geometry& geometry, const Setup& setup, double time,
                  Snapshot& snapshot, const Log& log);

}  // namespace weft::cloth
