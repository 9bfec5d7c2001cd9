// The time to sieve a range, from nothing to the totals on the host. See docs/performance.md.

#include <benchmark/benchmark.h>

#include "core/sieve/cpu_backend.hpp"
#include "core/sieve/totals.hpp"

#ifdef WEFT_BENCH_CUDA
#include "gpu/sieve/cuda_backend.hpp"
#include "tests/gpu/gpu_test.hpp"
#endif

namespace weft::sieve {
namespace {

struct Case {
    const char* name;
    Interval range;
    std::uint64_t count;  ///< by primesieve
};

constexpr Interval tenBillionFrom(std::uint64_t first) {
    return {first, first + 10'000'000'000};
}

constexpr Case kCases[] = {
    {"to_1e9", {0, 1'000'000'000}, 50'847'534},
    {"to_1e10", {0, 10'000'000'000}, 455'052'511},
    {"to_1e11", {0, 100'000'000'000}, 4'118'054'813},
    {"to_1e12", {0, 1'000'000'000'000}, 37'607'912'018},
    {"1e10_from_1e15", tenBillionFrom(1'000'000'000'000'000), 289'531'946},
    {"1e10_from_1e18", tenBillionFrom(1'000'000'000'000'000'000), 241'272'176},
    {"1e10_below_2^64", tenBillionFrom(UINT64_MAX - 10'000'000'000), 225'402'976},
};

void timeSieve(benchmark::State& state, const Backend& backend, const Case& sieved, Depth depth) {
    for ([[maybe_unused]] auto iteration : state) {
        if (totalsOf(backend, {sieved.range, depth, 4}).all().count != sieved.count) {
            state.SkipWithError("The count is wrong");
            break;
        }
    }
}

void cpu(benchmark::State& state, const Case& sieved, Depth depth) {
    timeSieve(state, CpuBackend(), sieved, depth);
}

#ifdef WEFT_BENCH_CUDA
void cuda(benchmark::State& state, const Case& sieved, Depth depth) {
    std::string whyNot;
    if (const std::optional<gpu::Target> target = gpu::firstGpu(whyNot)) {
        const CudaBackend backend(*target);
        totalsOf(backend, {sieved.range.head(1000), depth});  // starts CUDA, and loads the kernels
        timeSieve(state, backend, sieved, depth);
    } else {
        state.SkipWithError(whyNot.c_str());
    }
}
#endif

void add(const std::string& device, decltype(&cpu) run, const Case& sieved) {
    for (const auto& [name, depth] :
         {std::pair{"count", Depth::Count}, {"summary", Depth::Summary}, {"detail", Depth::Detail}}) {
        benchmark::RegisterBenchmark((device + "/sieve/" + sieved.name + "/" + name).c_str(), run, sieved,
                                     depth)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
}

[[maybe_unused]] const bool kAdded = [] {
    for (const Case& sieved : kCases) {
        if (sieved.range.span() <= 10'000'000'000) add("cpu", cpu, sieved);
#ifdef WEFT_BENCH_CUDA
        add("cuda", cuda, sieved);
#endif
    }
    return true;
}();

}  // namespace
}  // namespace weft::sieve
