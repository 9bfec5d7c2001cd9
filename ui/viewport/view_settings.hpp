#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/experiment/json_fwd.hpp"
#include "core/mesh/mesh.hpp"

// The view as a project stores it. docs/exports.md describes the JSON.

namespace weft::ui {

/// The camera, in world terms.
struct Viewpoint {
    Point target{};                             ///< m
    double distance = 3;                        ///< m
    double azimuth = 0;                         ///< degrees about z from the x axis
    double elevation = 0;                       ///< degrees up from the horizon
    double aspect = 1.5;                        ///< the width over the height of the view that it was set in
    std::optional<std::array<Point, 2>> stage;  ///< m: the lowest and the highest corner
};

struct ViewSettings {
    std::optional<Viewpoint> viewpoint;  ///< without one, the camera is placed by the scene
    std::string colouring = "fabric";
    bool wireframe = false;
    bool seeThrough = false;
    std::optional<std::array<float, 2>> colourScale;  ///< its ends, if it is held
};

Json toJson(const ViewSettings& view);
/// What is missing or makes no sense keeps its default.
ViewSettings viewSettingsFrom(const Json& json);

/// Null where `object` has no such member, or is no object.
const Json& memberOf(const Json& object, const char* name);

}  // namespace weft::ui
