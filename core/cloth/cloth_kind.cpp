#include "core/cloth/cloth_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/cloth/cpu/cpu_backend.hpp"
#include "core/cloth/examples.hpp"
#include "core/cloth/outputs.hpp"
#include "core/cloth/parameters.hpp"
#include "core/io/errors.hpp"

namespace weft::cloth {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

std::uint64_t countFrames(const Setup& setup, RunContext& context) {
    const double frames = std::round(setup.duration * setup.frameRate);
    if (std::abs(frames - setup.duration * setup.frameRate) > 1e-6 * (1 + frames)) {
        context.log({Level::Warning, "cloth",
                     fmt::format("The duration is not a whole number of frames, so the run ends at {:.6g} s",
                                 frames / setup.frameRate)});
    }
    return static_cast<std::uint64_t>(frames);
}

void steer(Simulation& simulation, Outputs& outputs, const Steering& steering, RunContext& context) {
    if (steering.parameters) {
        try {
            const Setup setup = readSetup(*steering.parameters);
            simulation.change(setup);
            outputs.countCrossings(setup.countCrossings);
        } catch (const BadInput& error) {
            context.log({Level::Error, "cloth", error.what(), "The run goes on as it was."});
        }
    }
    if (steering.grab) {
        simulation.hold(steering.grab->vertex, steering.grab->target);
    } else {
        simulation.letGo();
    }
}

Json run(const Json& parameters, const Device& device, RunContext& context) {
    const Clock::time_point start = Clock::now();
    const Setup setup = readSetup(parameters);
    const CpuBackend cpu;
    const auto* accelerated = device.find<Backend>();
    Simulation simulation(setup, accelerated != nullptr ? *accelerated : cpu,
                          [&](const Diagnostic& diagnostic) { context.log(diagnostic); });
    const double setupSeconds = secondsSince(start);

    const std::uint64_t frames = countFrames(setup, context);
    Outputs outputs(simulation, setup, frames + 1, context);
    outputs.observe();
    outputs.report(0, 0);

    const auto stop = [&] { return context.stopRequested(); };
    double solvingSeconds = 0;
    double worstSeconds = 0;
    std::uint64_t done = 0;
    while (done < frames) {
        steer(simulation, outputs, context.awaitTurn(), context);
        const Clock::time_point frameStart = Clock::now();
        const double time = static_cast<double>(done + 1) / setup.frameRate;
        if (stop() || !simulation.advanceTo(time, stop)) break;
        outputs.observe();
        const double seconds = secondsSince(frameStart);
        solvingSeconds += seconds;
        worstSeconds = std::max(worstSeconds, seconds);
        outputs.report(++done, time);
        context.progress(static_cast<double>(done) / static_cast<double>(frames));
    }
    Json result{{"vertices", simulation.scene().vertexCount},
                {"triangles", simulation.scene().triangles.size()},
                {"frames", done},
                {"ms_per_frame", done > 0 ? 1000 * solvingSeconds / static_cast<double>(done) : 0.0},
                {"worst_ms_per_frame", 1000 * worstSeconds},
                {"setup_seconds", setupSeconds},
                {"step_seconds", simulation.plan().stepTime()},
                {"centre_of_mass", outputs.measures().centreOfMass},
                {"largest_strain", outputs.measures().largestStrain}};
    if (const auto crossings = outputs.mostCrossings()) result["crossings"] = *crossings;
    return result;
}

}  // namespace

Kind clothKind() {
    return {{"cloth", "Sheets and meshes of woven or knitted fabric, with pins and colliders",
             clothParameters(), clothExamples(), "cloths.0.mesh", meshExample()},
            run};
}

}  // namespace weft::cloth
