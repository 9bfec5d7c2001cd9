#pragma once

#include <memory>
#include <optional>

#include "ui/viewport/camera.hpp"
#include "ui/viewport/colouring.hpp"
#include "ui/viewport/surface.hpp"

namespace weft::ui {

/// A vertex in the user's hand.
struct Hold {
    std::uint32_t vertex = 0;
    QVector3D target;
};

/// Everything that decides what the view shows. The viewport changes it, and the renderer draws it.
struct Picture {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Frame> frame;  ///< null shows the backdrop alone
    Surface surface;
    std::vector<std::uint32_t> pinned;  ///< the frame's, and clicks that no frame shows yet
    std::optional<Hold> hold;
    Bounds stage;  ///< the ground lies under it
    Camera camera;
    Colouring colouring;
    ColourRange range;
    bool wireframe = false;

    // The renderer uploads again when these change.
    std::uint64_t sceneVersion = 0;  ///< triangles and labels
    std::uint64_t frameVersion = 0;  ///< vertices and field
};

}  // namespace weft::ui
