#pragma once

#include "core/experiment/device.hpp"

namespace weft::gpu {

/// Never throws.
DeviceSurvey surveyGpus();

}  // namespace weft::gpu
