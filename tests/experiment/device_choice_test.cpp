#include "core/experiment/device_choice.hpp"

#include "tests/experiment/test_support.hpp"
#include "tests/experiment/toy_kind.hpp"

namespace weft::toy {
namespace {

using testing::HasSubstr;

TEST(DeviceChoice, CpuLeavesTheGpusUntouched) {
    const ToyGpus gpus;
    const ChosenDevice chosen = chooseDevice("cpu", gpus, false);
    EXPECT_EQ(chosen.device.id(), "cpu");
    EXPECT_EQ(chosen.whyFellBack, "");
    EXPECT_EQ(gpus.calls, 0);
}

TEST(DeviceChoice, TakesTheFirstUsableGpu) {
    for (const char* name : {"auto", "cuda", "cuda:1"}) {
        const ToyGpus gpus;
        EXPECT_EQ(chooseDevice(name, gpus, true).device.id(), "cuda:1");
        EXPECT_TRUE(gpus.checksLaunches);
    }
}

TEST(DeviceChoice, OnlyAutoFallsBack) {
    const NoGpus none("there is no driver");
    EXPECT_EQ(chooseDevice("auto", none, false).device.id(), "cpu");
    EXPECT_EQ(chooseDevice("auto", none, false).whyFellBack, "there is no driver");
    EXPECT_THAT(refusalOf([&] { chooseDevice("cuda", none, false); }), HasSubstr("there is no driver"));

    ToyGpus gpus;
    gpus.busy = true;
    EXPECT_EQ(chooseDevice("auto", gpus, false).whyFellBack, "cuda:1 cannot be opened: it is busy");
    EXPECT_THAT(refusalOf([&] { chooseDevice("cuda", gpus, false); }), HasSubstr("it is busy"));
}

TEST(DeviceChoice, SaysWhyANamedDeviceIsRefused) {
    const auto refusal = [](const char* name) {
        return refusalOf([&] { chooseDevice(name, ToyGpus(), false); });
    };
    EXPECT_THAT(refusal("cuda:0"), HasSubstr("it is too old"));
    EXPECT_THAT(refusal("cuda:2"), HasSubstr("only cuda:0, cuda:1"));
    for (const char* name : {"gpu", "", "cuda:", "cuda:-1", "cuda:1x", "cuda:99999999999"}) {
        EXPECT_THAT(refusal(name), HasSubstr("must be auto, cpu, cuda or cuda:N"));
    }
}

TEST(DeviceSurvey, ListsTheCpuFirst) {
    const DeviceSurvey survey = surveyDevices(ToyGpus());
    ASSERT_EQ(survey.devices.size(), 3U);
    EXPECT_EQ(survey.devices[0].id, "cpu");
    EXPECT_EQ(survey.devices[0].facts.at(0).key, "threads");
    EXPECT_GE(std::stoi(survey.devices[0].facts.at(0).value), 1);
}

}  // namespace
}  // namespace weft::toy
