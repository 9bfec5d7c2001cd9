#include <hwy/targets.h>

#include "core/cloth/cpu/cpu_backend.hpp"
#include "tests/cloth/backend_test.hpp"

namespace weft::cloth {
namespace {

std::unique_ptr<Backend> makeCpu(std::string& /*whyNot*/) {
    return std::make_unique<CpuBackend>();
}

TEST(CpuBackend, EveryInstructionSetGivesTheSameSwing) {
    const CpuBackend cpu;
    const std::vector<Point> widest = Trial(swingScene(16), cpu).at(0.2);
    for (const std::int64_t target : {HWY_AVX2, HWY_SSE4}) {
        if ((hwy::SupportedTargets() & target) == 0) continue;
        hwy::SetSupportedTargetsForTest(target);
        const std::vector<Point> narrower = Trial(swingScene(16), cpu).at(0.2);
        hwy::SetSupportedTargetsForTest(0);
        EXPECT_LT(distance(meanOf(widest), meanOf(narrower)), 1e-5);
    }
    EXPECT_LT(meanOf(widest)[2], -0.15);
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Cpu, OnBackend, testing::Values(makeCpu));

}  // namespace weft::cloth
