// The swing scene: milliseconds for a frame of 1/60 s, over its first half second. docs/performance.md
// explains.

#include <benchmark/benchmark.h>

#include <chrono>

#include "core/cloth/cpu/cpu_backend.hpp"
#include "tests/cloth/scenes.hpp"

#ifdef WEFT_BENCH_CUDA
#include "gpu/cloth/cuda_backend.hpp"
#include "tests/gpu/gpu_test.hpp"
#endif

namespace weft::cloth {
namespace {

constexpr int kFrames = 30;

void swing(benchmark::State& state, const Backend& backend) {
    const auto start = std::chrono::steady_clock::now();
    Trial trial(swingScene(static_cast<std::uint64_t>(state.range(0))), backend);
    state.counters["setup_s"] =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    int frame = 0;
    for ([[maybe_unused]] auto iteration : state) {
        trial.simulation.advanceTo(++frame / 60.0, [] { return false; });
        benchmark::DoNotOptimize(trial.simulation.observe(nullptr));
    }
    state.counters["mean_height_mm"] = 1000 * meanOf(trial.at(frame / 60.0))[2];
    state.counters["steps"] = StepPlan::kTick / trial.simulation.plan().stepTime();
    // Softening, added mass and shortened steps all warn, and would make the time meaningless.
    if (!trial.warnings.empty()) state.SkipWithError(trial.warnings.c_str());
}

void swingOnCpu(benchmark::State& state) {
    swing(state, CpuBackend());
}

BENCHMARK(swingOnCpu)->Arg(64)->Arg(128)->Iterations(kFrames)->UseRealTime()->Unit(benchmark::kMillisecond);

#ifdef WEFT_BENCH_CUDA
void swingOnGpu(benchmark::State& state) {
    std::string whyNot;
    if (const std::optional<gpu::Target> target = gpu::firstGpu(whyNot)) {
        swing(state, CudaBackend(*target));
    } else {
        state.SkipWithError(whyNot.c_str());
    }
}

BENCHMARK(swingOnGpu)
    ->RangeMultiplier(2)
    ->Range(64, 1024)
    ->Iterations(kFrames)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
#endif

}  // namespace
}  // namespace weft::cloth

BENCHMARK_MAIN();
