#include "core/cloth/cpu/cpu_backend.hpp"
#include "gpu/cloth/cuda_backend.hpp"
#include "tests/cloth/backend_test.hpp"
#include "tests/gpu/gpu_test.hpp"

namespace weft::cloth {
namespace {

std::unique_ptr<Backend> makeCuda(std::string& whyNot) {
    const std::optional<gpu::Target> target = gpu::firstGpu(whyNot);
    return target ? std::make_unique<CudaBackend>(*target) : nullptr;
}

TEST(CudaBackend, AgreesWithTheCpuAndWithItselfWhenEachLaunchIsChecked) {
    std::string whyNot;
    const std::optional<gpu::Target> target = gpu::firstGpu(whyNot);
    if (!target) GTEST_SKIP() << whyNot;
    const CudaBackend recorded(*target);
    const CudaBackend checked({target->device, true});
    const CpuBackend cpu;
    // Large enough for several rounds of large patches on any card.
    const ClothScene setup = swingScene(600);
    Trial onGpu(setup, recorded);
    Trial onCpu(setup, cpu);
    EXPECT_TRUE(onGpu.at(0.02) == Trial(setup, checked).at(0.02));
    onCpu.at(0.02);
    double farthest = 0;
    for (std::size_t vertex = 0; vertex < onCpu.frame.positions.size(); ++vertex) {
        farthest = std::max(farthest, distance(onCpu.frame.positions[vertex], onGpu.frame.positions[vertex]));
    }
    EXPECT_LT(farthest, 1e-5);
    EXPECT_NEAR(onGpu.measures.kinetic, onCpu.measures.kinetic, 1e-4 * onCpu.measures.kinetic);
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Cuda, OnBackend, testing::Values(makeCuda));

}  // namespace weft::cloth
