#pragma once

#include <string>
#include <string_view>

#include "core/experiment/device.hpp"

namespace weft {

/// Stands in for the GPUs of a build that has no CUDA back end.
class NoGpus final : public Gpus {
public:
    explicit NoGpus(std::string reason) : reason_(std::move(reason)) {}
    [[nodiscard]] DeviceSurvey survey() const override { return {{}, reason_}; }
    [[nodiscard]] Device open(int index, bool checkEachLaunch) const override;

private:
    std::string reason_;
};

/// The CPU, and then the GPUs.
DeviceSurvey surveyDevices(const Gpus& gpus);

struct ChosenDevice {
    Device device;
    std::string whyFellBack;  ///< why "auto" came to mean the CPU; otherwise empty
};

/// Opens "auto", "cpu", "cuda" (the first usable GPU) or "cuda:N". "cpu" leaves `gpus` untouched.
/// Throws BadInput for any other name, and for a GPU that is asked for but is not usable.
ChosenDevice chooseDevice(std::string_view name, const Gpus& gpus, bool checkEachLaunch);

}  // namespace weft
