#include "core/experiment/example_size.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/experiment/parameter_path.hpp"

namespace weft {
namespace {

// Factors for the vertices along each side. Work grows with their cube, since steps shorten with the edges.
constexpr double kLargeGpu = 256.0 / 40;
constexpr double kSmallGpu = 128.0 / 40;
constexpr double kLargestCpu = 80.0 / 40;
constexpr int kLargeGpuMultiprocessors = 100;

/// Zero if the device does not state it.
int countIn(const DeviceInfo& device, std::string_view key) {
    int count = 0;
    for (const DeviceFact& fact : device.facts) {
        if (fact.key == key) std::from_chars(fact.value.data(), fact.value.data() + fact.value.size(), count);
    }
    return count;
}

double refinementFor(const DeviceInfo& device) {
    if (device.id != "cpu") {
        return countIn(device, "multiprocessors") >= kLargeGpuMultiprocessors ? kLargeGpu : kSmallGpu;
    }
    // The fourth root rather than the third: threads share cores, and wait for each other.
    return std::clamp(std::pow(countIn(device, "threads") / 2.0, 0.25), 1.0, kLargestCpu);
}

}  // namespace

const DeviceInfo& expectedDevice(const DeviceSurvey& survey, std::string_view name) {
    const bool anyGpu = name == "auto" || name == "cuda";
    for (const DeviceInfo& device : survey.devices) {
        if (device.whyUnusable.empty() && (anyGpu ? device.id != "cpu" : device.id == name)) return device;
    }
    return survey.devices.at(0);
}

Json fittedParameters(const KindDescription& kind, const Example& example, const DeviceInfo& device) {
    const double factor = std::min(refinementFor(device), example.mostRefinement);
    Json parameters = example.parameters;
    for (const std::string& path : example.grids) {
        const Json* given = valueAt(parameters, path);
        if (given == nullptr) continue;
        Json counts = *given;
        for (Json& count : counts) count = std::llround(factor * count.get<double>());
        setParameter(kind.parameters, parameters, path, std::move(counts));
    }
    return parameters;
}

}  // namespace weft
