#pragma once

#include <memory>
#include <optional>

#include "core/experiment/crossing_counter.hpp"
#include "ui/viewport/body_surface.hpp"
#include "ui/viewport/camera.hpp"
#include "ui/viewport/colouring.hpp"
#include "ui/viewport/view_settings.hpp"

namespace weft::ui {

/// A vertex in the user's hand.
struct Hold {
    std::uint32_t vertex = 0;
    QVector3D target;
};

/// Everything that decides what the view shows. The viewport or an export changes it, and the renderer draws
/// it.
struct Picture {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Frame> frame;  ///< null shows the backdrop alone
    Surface surface;
    std::vector<BodySurface> bodies;
    std::shared_ptr<const FrameCrossings> crossings;  ///< the frame's; null until they are counted
    std::vector<std::uint32_t> pinned;                ///< the frame's, and clicks that no frame shows yet
    std::optional<Hold> hold;
    Bounds stage;  ///< the ground lies under it
    Camera camera;
    Colouring colouring;
    ColourRange range;
    bool wireframe = false;
    bool seeThrough = false;  ///< of spheres and bodies

    // The renderer uploads again when these change.
    std::uint64_t sceneVersion = 0;  ///< triangles, bodies and labels
    std::uint64_t frameVersion = 0;  ///< vertices, field and crossings

    /// Drops the frame and the colouring. Null is no scene.
    void setScene(std::shared_ptr<const Scene> next);
    void setFrame(std::shared_ptr<const Frame> next);
    void setColouring(Colouring next);

    // These need a frame.
    /// Guesses the stage from the frame, and fits the camera to it.
    void placeStage();
    void lookFrom(const Viewpoint& viewpoint);

    [[nodiscard]] Viewpoint viewpoint() const;

private:
    void placeSurfaces();
};

}  // namespace weft::ui
