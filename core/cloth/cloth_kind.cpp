#include "core/cloth/cloth_kind.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "core/cloth/cpu/cpu_backend.hpp"
#include "core/cloth/examples.hpp"
#include "core/cloth/parameters.hpp"
#include "core/cloth/simulation.hpp"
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

void declareOutputs(Scene scene, const Setup& setup, std::uint64_t frames, RunContext& context) {
    context.declareSeries({"time", "s"}, {{"kinetic", "J", "energy"},
                                          {"gravity", "J", "energy"},
                                          {"stretch", "J", "energy"},
                                          {"bending", "J", "energy"},
                                          {"total", "J", "energy"},
                                          {"largest strain", "%", "strain"},
                                          {"mean strain", "%", "strain"}});
    if (!context.wantsFrames()) return;
    scene.fields = {{"strain", "%"}, {"speed", "m/s"}};
    scene.frameRate = setup.frameRate;
    scene.frameCount = frames + 1;
    context.declareScene(scene);
}

void report(const Measures& now, double time, const Frame* frame, RunContext& context) {
    context.sample(time, {now.kinetic, now.gravity, now.stretch, now.bending,
                          now.kinetic + now.gravity + now.stretch + now.bending, 100 * now.largestStrain,
                          100 * now.meanStrain});
    if (frame != nullptr) context.frame(*frame);
}

void steer(Simulation& simulation, const Steering& steering, RunContext& context) {
    if (steering.parameters) {
        try {
            simulation.change(readSetup(*steering.parameters));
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
    if (setup.selfContact) {
        context.log({Level::Warning, "cloth",
                     "This version has no self-contact: cloth can pass through cloth",
                     "Set self_contact to false to accept that."});
    }

    const std::uint64_t frames = countFrames(setup, context);
    declareOutputs(simulation.scene(), setup, frames, context);
    Frame storage;
    Frame* const frame = context.wantsFrames() ? &storage : nullptr;
    Measures measures = simulation.observe(frame);
    report(measures, 0, frame, context);

    const auto stop = [&] { return context.stopRequested(); };
    double solvingSeconds = 0;
    std::uint64_t done = 0;
    while (done < frames) {
        steer(simulation, context.awaitTurn(), context);
        const Clock::time_point frameStart = Clock::now();
        const double time = static_cast<double>(done + 1) / setup.frameRate;
        if (stop() || !simulation.advanceTo(time, stop)) break;
        measures = simulation.observe(frame);
        solvingSeconds += secondsSince(frameStart);
        storage.index = ++done;
        report(measures, time, frame, context);
        context.progress(static_cast<double>(done) / static_cast<double>(frames));
    }
    return {{"vertices", simulation.scene().vertexCount},
            {"triangles", simulation.scene().triangles.size()},
            {"frames", done},
            {"ms_per_frame", done > 0 ? 1000 * solvingSeconds / static_cast<double>(done) : 0.0},
            {"setup_seconds", setupSeconds},
            {"step_seconds", simulation.plan().stepTime()},
            {"centre_of_mass", measures.centreOfMass},
            {"largest_strain", measures.largestStrain}};
}

}  // namespace

Kind clothKind() {
    return {{"cloth", "Sheets and meshes of woven or knitted fabric, with pins and colliders",
             clothParameters(), clothExamples(), "cloths.0.mesh", meshExample()},
            run};
}

}  // namespace weft::cloth
