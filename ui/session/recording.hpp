#pragma once

#include <memory>
#include <vector>

#include "core/experiment/scene.hpp"
#include "ui/session/frame_cache.hpp"

namespace weft::ui {

/// What one run has produced so far.
struct Recording {
    Scene scene;
    std::shared_ptr<FrameCache> frames;
    Quantity abscissa;
    std::vector<Quantity> series;
    std::vector<double> abscissae;            ///< [sample]
    std::vector<std::vector<double>> values;  ///< [series][sample]
};

}  // namespace weft::ui
