#include "ui/viewport/picture.hpp"

#include "ui/viewport/stage.hpp"

namespace weft::ui {

void Picture::setScene(std::shared_ptr<const Scene> next) {
    scene = std::move(next);
    frame.reset();
    pinned.clear();
    crossings.reset();
    bodies.clear();
    if (scene) {
        for (const Body& body : scene->bodies) bodies.emplace_back(body);
    }
    surface.setScene(scene ? *scene : Scene{});
    setColouring({});
}

void Picture::setFrame(std::shared_ptr<const Frame> next) {
    frame = std::move(next);
    pinned = frame->pinned;
    crossings.reset();
    placeSurfaces();
}

void Picture::setColouring(Colouring next) {
    colouring = next;
    range = {.logarithmic = next.by == Colouring::By::Field && scene->fields[next.index].logarithmic};
    if (next.scale) range = {next.scale->front(), next.scale->back(), range.logarithmic, true};
    ++sceneVersion;
    ++frameVersion;
}

void Picture::placeStage() {
    surface.anchor = frame->positions[surface.used.front()];
    placeSurfaces();
    stage = expectedBounds(*this);
    camera.fit(stage);
}

void Picture::lookFrom(const Viewpoint& viewpoint) {
    placeStage();
    if (const auto& corners = viewpoint.stage) {
        stage = {fromAnchor(corners->front(), surface.anchor), fromAnchor(corners->back(), surface.anchor)};
        camera.fit(stage);
    }
    camera.lookFrom(static_cast<float>(viewpoint.azimuth), static_cast<float>(viewpoint.elevation));
    camera.lookAt(fromAnchor(viewpoint.target, surface.anchor), static_cast<float>(viewpoint.distance));
}

Viewpoint Picture::viewpoint() const {
    return {.target = toWorld(camera.target(), surface.anchor),
            .distance = camera.distance(),
            .azimuth = camera.azimuth(),
            .elevation = camera.elevation(),
            .aspect = camera.aspect(),
            .stage = std::array{toWorld(stage.low, surface.anchor), toWorld(stage.high, surface.anchor)}};
}

void Picture::placeSurfaces() {
    surface.setPositions(frame->positions);
    for (std::size_t body = 0; body < bodies.size(); ++body)
        bodies[body].setPose(frame->bodies[body], surface.anchor);
    ++frameVersion;
}

}  // namespace weft::ui
