#pragma once

#include <string_view>

#include "core/experiment/kind.hpp"

namespace weft {

/// The device that "auto", "cpu", "cuda" or "cuda:N" will mean, or else the CPU, which the survey lists
/// first.
const DeviceInfo& expectedDevice(const DeviceSurvey& survey, std::string_view name);

/// The example's parameters, with grids as fine as the device is likely to run in real time. This is a rule,
/// not a measurement, so that a machine always gets the same.
Json fittedParameters(const KindDescription& kind, const Example& example, const DeviceInfo& device);

}  // namespace weft
