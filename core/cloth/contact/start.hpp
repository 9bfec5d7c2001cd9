#pragma once

#include "core/cloth/contact/contact_scene.hpp"
#include "core/cloth/prepare/pins.hpp"
#include "core/cloth/snapshot.hpp"

namespace weft::cloth {

/// Fits a new scene to the snapshot from which its solver starts, and returns whether anything is tangled. At
/// the start of a run it warns of that, unless lifting the snapshot's cloth by a hair is enough.
bool startContact(ContactScene& scene, const Geometry& geometry, const Setup& setup, const Pins& pins,
                  double time, Snapshot& snapshot, const Log& log);

}  // namespace weft::cloth
