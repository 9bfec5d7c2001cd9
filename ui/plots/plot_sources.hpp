#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/experiment/results.hpp"

namespace weft::ui {

/// A run or a dataset, as plots see it.
struct PlotSource {
    std::string id;  ///< empty for a run that is not kept
    std::string name;
    bool measured = false;  ///< a dataset, which is drawn as points
    std::shared_ptr<const Results> results;
};

struct PlotSources {
    std::vector<PlotSource> all;    ///< the project's runs and datasets
    std::vector<PlotSource> shown;  ///< the runs on show; the first is in the 3D view
};

}  // namespace weft::ui
