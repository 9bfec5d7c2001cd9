#include <benchmark/benchmark.h>

#include "core/io/temporary_folder.hpp"
#include "core/project/project_file.hpp"
#include "tests/project/sample_project.hpp"

namespace weft {
namespace {

/// About as many settings as a cloth run has.
Json settings() {
    Json groups;
    for (int i = 0; i < 80; ++i)
        groups["group " + std::to_string(i / 10)]["setting " + std::to_string(i)] = i / 7.0;
    return groups;
}

/// Each run has eight series of 600 rows, and the last frame of a 64 × 64 sheet.
Project manyRuns() {
    Project project;
    for (int i = 0; i < 200; ++i) {
        Run run = sample::run(
            std::to_string(i),
            makeResults({sample::series(600, 8, i)}, lastFrameOf(sample::animation(64 * 64, 0, 599, i))));
        run.record =
            std::make_shared<const RunRecord>(RunRecord{.given = settings(), .resolved = settings()});
        project.runs.push_back(std::move(run));
    }
    return project;
}

/// 240 frames of a 256 × 256 sheet.
Project longAnimation() {
    return {.runs = {sample::run("run", makeResults({}, sample::animation(256 * 256, 0, 239)))}};
}

class SavedProject {
public:
    SavedProject(benchmark::State& state, const Project& project) {
        folder_.create();
        saveProject(file(), project, {});
        state.counters["MB"] = static_cast<double>(file_size(file())) / 1e6;
    }

    [[nodiscard]] std::filesystem::path file() const { return folder_.path() / "bench.weft"; }

private:
    TemporaryFolder folder_;
};

void opening(benchmark::State& state, Project (*make)()) {
    const SavedProject saved(state, make());
    for ([[maybe_unused]] auto each : state) benchmark::DoNotOptimize(openProject(saved.file(), "cache"));
}

void firstSave(benchmark::State& state, Project (*make)()) {
    const Project project = make();
    const SavedProject saved(state, project);
    for ([[maybe_unused]] auto each : state) {
        state.PauseTiming();
        remove(saved.file());
        state.ResumeTiming();
        saveProject(saved.file(), project, {});
    }
}

void nextSave(benchmark::State& state, Project (*make)()) {
    const Project project = make();
    const SavedProject saved(state, project);
    for ([[maybe_unused]] auto each : state) saveProject(saved.file(), project, {});
}

void inMilliseconds(benchmark::internal::Benchmark* benchmark) {
    benchmark->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(opening, runs, manyRuns)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(firstSave, runs, manyRuns)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(nextSave, runs, manyRuns)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(opening, animation, longAnimation)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(firstSave, animation, longAnimation)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(nextSave, animation, longAnimation)->Apply(inMilliseconds);

}  // namespace
}  // namespace weft

BENCHMARK_MAIN();
