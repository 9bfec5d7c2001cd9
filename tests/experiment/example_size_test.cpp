#include "core/experiment/example_size.hpp"

#include <gtest/gtest.h>

namespace weft {
namespace {

DeviceInfo cpuWith(const char* threads) {
    return {.id = "cpu", .facts = {{"threads", "", threads}}};
}

DeviceInfo gpuWith(const char* multiprocessors) {
    return {.id = "cuda:0", .facts = {{"multiprocessors", "", multiprocessors}}};
}

std::string gridOn(const DeviceInfo& device, double mostRefinement = 10) {
    const KindDescription kind{.parameters = {{.name = "grid", .type = ParameterType::Integers}}};
    const Example example{
        .parameters = {{"grid", {40, 10}}}, .grids = {"grid"}, .mostRefinement = mostRefinement};
    return fittedParameters(kind, example, device)["grid"].dump();
}

TEST(ExampleSize, GrowsWithTheDeviceUpToTheExamplesLimit) {
    EXPECT_EQ(gridOn(cpuWith("1")), "[40,10]");
    EXPECT_EQ(gridOn(cpuWith("2")), "[40,10]");
    EXPECT_EQ(gridOn(cpuWith("8")), "[57,14]");
    EXPECT_EQ(gridOn(cpuWith("256")), "[80,20]");
    EXPECT_EQ(gridOn(gpuWith("24")), "[128,32]");
    EXPECT_EQ(gridOn(gpuWith("132")), "[256,64]");
    EXPECT_EQ(gridOn(gpuWith("132"), 4), "[160,40]");
}

TEST(ExampleSize, IsForTheDeviceThatARunWillGet) {
    const DeviceSurvey survey{{{"cpu"}, {"cuda:0", "", "too old"}, {"cuda:1"}, {"cuda:2"}}};
    EXPECT_EQ(expectedDevice(survey, "auto").id, "cuda:1");
    EXPECT_EQ(expectedDevice(survey, "cuda:2").id, "cuda:2");
    EXPECT_EQ(expectedDevice(survey, "cpu").id, "cpu");
    const DeviceSurvey withoutGpu{{{"cpu"}}};
    EXPECT_EQ(expectedDevice(withoutGpu, "auto").id, "cpu");
}

}  // namespace
}  // namespace weft
