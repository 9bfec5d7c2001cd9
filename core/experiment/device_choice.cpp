#include "core/experiment/device_choice.hpp"

#include <fmt/core.h>

#include <charconv>
#include <optional>

#include "core/experiment/cpu_info.hpp"
#include "core/io/errors.hpp"

namespace weft {
namespace {

/// The N of "cuda:N".
std::optional<int> gpuIndexIn(std::string_view id) {
    constexpr std::string_view kPrefix = "cuda:";
    if (!id.starts_with(kPrefix)) return std::nullopt;
    int index = 0;
    const char* end = id.data() + id.size();
    const auto read = std::from_chars(id.data() + kPrefix.size(), end, index);
    if (read.ec != std::errc{} || read.ptr != end || index < 0) return std::nullopt;
    return index;
}

std::optional<int> firstUsableGpu(const DeviceSurvey& survey) {
    for (const DeviceInfo& info : survey.devices) {
        const auto index = gpuIndexIn(info.id);
        if (index && info.whyUnusable.empty()) return index;
    }
    return std::nullopt;
}

/// Empty if that GPU is usable.
std::string whyUnusable(const DeviceSurvey& survey, int index) {
    std::string present;
    for (const DeviceInfo& info : survey.devices) {
        if (gpuIndexIn(info.id) == index) return info.whyUnusable;
        present += (present.empty() ? "" : ", ") + info.id;
    }
    if (!present.empty()) return "this machine has only " + present;
    return survey.whyNoGpu.empty() ? "no GPU was found" : survey.whyNoGpu;
}

ChosenDevice chooseAutomatically(const Gpus& gpus, bool checkEachLaunch) {
    const DeviceSurvey survey = gpus.survey();
    const auto index = firstUsableGpu(survey);
    if (!index) return {Device(), survey.whyNoGpu.empty() ? whyUnusable(survey, 0) : survey.whyNoGpu};
    try {
        return {gpus.open(*index, checkEachLaunch), ""};
    } catch (const RunFailure& failure) {
        // A card may be listed and yet be full, or be held by another program.
        return {Device(), fmt::format("cuda:{} cannot be opened: {}", *index, failure.what())};
    }
}

}  // namespace

Device NoGpus::open(int /*index*/, bool /*checkEachLaunch*/) const {
    throw RunFailure(reason_);
}

DeviceSurvey surveyDevices(const Gpus& gpus) {
    DeviceSurvey survey = gpus.survey();
    survey.devices.insert(survey.devices.begin(), cpuInfo());
    return survey;
}

ChosenDevice chooseDevice(std::string_view name, const Gpus& gpus, bool checkEachLaunch) {
    if (name == "cpu") return {Device(), ""};
    if (name == "auto") return chooseAutomatically(gpus, checkEachLaunch);
    const auto named = gpuIndexIn(name);
    if (!named && name != "cuda") {
        throw BadInput(fmt::format("device is \"{}\", but must be auto, cpu, cuda or cuda:N", name));
    }
    const DeviceSurvey survey = gpus.survey();
    const int index = named ? *named : firstUsableGpu(survey).value_or(0);
    std::string cause = whyUnusable(survey, index);
    try {
        if (cause.empty()) return {gpus.open(index, checkEachLaunch), ""};
    } catch (const DeviceLost&) {
        throw;
    } catch (const RunFailure& failure) {
        cause = failure.what();
    }
    throw BadInput(fmt::format("device {} is not usable: {}", name, cause));
}

}  // namespace weft
