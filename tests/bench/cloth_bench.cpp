// Milliseconds for a frame of 1/60 s. docs/performance.md explains the scenes.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "core/cloth/cpu/cpu_backend.hpp"
#include "tests/cloth/crossing_count.hpp"
#include "tests/cloth/scenes.hpp"

#ifdef WEFT_BENCH_CUDA
#include "gpu/cloth/cuda_backend.hpp"
#include "tests/gpu/gpu_test.hpp"
#endif

namespace weft::cloth {
namespace {

using Clock = std::chrono::steady_clock;
using SceneMaker = Setup (*)(std::uint64_t side);

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

Setup swingWithContact(std::uint64_t side) {
    Setup setup = swingScene(side);
    setup.selfContact = true;
    return setup;
}

Setup dropScene(std::uint64_t side, double tilt, double height, double drag) {
    Fabric fabric = isotropic(1000, 0.3, 1e-5);
    fabric.thickness = 1e-3;
    fabric.friction = 0.3;
    Setup setup = sheetScene({{1, 1}, {side, side}}, fabric);
    setup.cloths[0].rotate = {tilt, 0, 0};
    setup.cloths[0].translate = {0, 0, height};
    setup.colliders.push_back(floorWith(0.3));
    setup.drag = drag;
    setup.selfContact = true;
    return setup;
}

Setup drapeScene(std::uint64_t side) {
    Setup setup = dropScene(side, 0, 0.6, 1);
    setup.colliders.push_back(
        {.name = "colliders.1", .anchor = {0, 0, 0.25}, .radius = 0.25, .friction = 0.3});
    return setup;
}

Setup pileScene(std::uint64_t side) {
    return dropScene(side, 85, 0.55, 0.5);
}

void timeFrames(benchmark::State& state, SceneMaker makeScene, const Backend& backend) {
    const Setup setup = makeScene(static_cast<std::uint64_t>(state.range(0)));
    const Clock::time_point start = Clock::now();
    Trial trial(setup, backend);
    state.counters["setup_s"] = secondsSince(start);
    double frames = 0;
    double worst = 0;
    std::size_t crossings = 0;
    for ([[maybe_unused]] auto iteration : state) {
        const Clock::time_point frameStart = Clock::now();
        trial.simulation.advanceTo(++frames / 60, [] { return false; });
        benchmark::DoNotOptimize(trial.simulation.observe(nullptr));
        const double seconds = secondsSince(frameStart);
        state.SetIterationTime(seconds);
        worst = std::max(worst, seconds);
        if (!setup.selfContact) continue;
        trial.at(frames / 60);
        crossings += crossingsIn(trial.frame, trial.simulation);
    }
    const Effort effort = trial.simulation.effort();
    state.counters["worst_ms"] = 1000 * worst;
    state.counters["mean_height_mm"] = 1000 * meanOf(trial.at(frames / 60))[2];
    state.counters["steps"] = static_cast<double>(effort.batches) * trial.simulation.plan().steps / frames;
    if (setup.selfContact) {
        state.counters["rounds"] = static_cast<double>(effort.contactRounds) / frames;
        state.counters["searches"] = static_cast<double>(effort.contactSearches) / frames;
    }
    // Softening, added mass and setbacks all warn, and would make the time meaningless, as a crossing would.
    if (!trial.warnings.empty()) state.SkipWithError(trial.warnings.c_str());
    if (crossings > 0) state.SkipWithError("The cloth crossed itself");
}

void cpu(benchmark::State& state, SceneMaker makeScene) {
    timeFrames(state, makeScene, CpuBackend());
}

template <int Frames>
void forFrames(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(Frames)->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(cpu, swing, swingScene)->Arg(64)->Arg(128)->Apply(forFrames<30>);
BENCHMARK_CAPTURE(cpu, drape, drapeScene)->Arg(40)->Apply(forFrames<120>);
BENCHMARK_CAPTURE(cpu, pile, pileScene)->Arg(40)->Apply(forFrames<120>);
BENCHMARK_CAPTURE(cpu, swingWithContact, swingWithContact)->Arg(64)->Apply(forFrames<30>);

#ifdef WEFT_BENCH_CUDA
void cuda(benchmark::State& state, SceneMaker makeScene) {
    std::string whyNot;
    if (const std::optional<gpu::Target> target = gpu::firstGpu(whyNot)) {
        timeFrames(state, makeScene, CudaBackend(*target));
    } else {
        state.SkipWithError(whyNot.c_str());
    }
}

BENCHMARK_CAPTURE(cuda, swing, swingScene)->RangeMultiplier(2)->Range(64, 1024)->Apply(forFrames<30>);
BENCHMARK_CAPTURE(cuda, drape, drapeScene)->Arg(128)->Arg(256)->Arg(512)->Apply(forFrames<120>);
BENCHMARK_CAPTURE(cuda, pile, pileScene)->Arg(128)->Arg(256)->Arg(512)->Apply(forFrames<120>);
BENCHMARK_CAPTURE(cuda, swingWithContact, swingWithContact)->Arg(256)->Apply(forFrames<30>);
#endif

}  // namespace
}  // namespace weft::cloth

BENCHMARK_MAIN();
