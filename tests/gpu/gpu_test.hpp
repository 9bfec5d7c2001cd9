#pragma once

#include <optional>
#include <string>

#include "gpu/runtime/stream.hpp"
#include "gpu/runtime/survey.hpp"

namespace weft::gpu {

/// The first usable GPU, or nothing and the reason.
inline std::optional<Target> firstGpu(std::string& whyNot) {
    const DeviceSurvey survey = surveyGpus();
    for (std::size_t index = 0; index < survey.devices.size(); ++index) {
        if (survey.devices[index].whyUnusable.empty()) return Target{static_cast<int>(index)};
    }
    whyNot = "No GPU: " + survey.whyNoGpu;
    return std::nullopt;
}

}  // namespace weft::gpu
