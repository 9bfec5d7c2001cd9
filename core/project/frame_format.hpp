#pragma once

#include <string>
#include <string_view>

#include "core/experiment/scene.hpp"

// How a project stores a scene or a frame, exactly: a line of JSON, and then the .npy arrays that it refers
// to. In both directions, these throw BadInput for what does not fit together.

namespace weft::store {

std::string sceneBytes(const Scene& scene);
Scene readScene(std::string_view bytes);

/// A frame's index is its place in an animation, and is not stored with it.
std::string frameBytes(const Frame& frame, const Scene& scene);
Frame readFrame(std::string_view bytes, const Scene& scene);

}  // namespace weft::store
