#pragma once

#include <cstdint>

#include "core/experiment/scene.hpp"

namespace weft::ui {

class Document;

enum class PinChange {
    Pinned,
    Released,
    HeldOtherwise,  ///< by an entry that lists no vertices, such as a box
    Impossible,     ///< the part has no pins, or the document no longer has the part
};

/// Adds a vertex of the scene to its part's pins, or takes it and all that are welded to it out of them.
PinChange togglePin(Document& document, const Scene& scene, std::uint32_t vertex, bool shownPinned);

}  // namespace weft::ui
