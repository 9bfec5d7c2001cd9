#include "core/cloth/snapshot.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/cloth/space.hpp"

namespace weft::cloth {
namespace {

State makeState(const Model& model, const std::vector<Point>& positions, const std::vector<Point>& velocities,
                const Point& gravity) {
    const std::size_t count = positions.size();
    State state{std::vector<NodePosition>(count), std::vector<NodeLaps>(count),
                std::vector<NodeVelocity>(count)};
    const double step = model.plan.stepTime();
    // A velocity is half a step older than its position. Starting so makes free fall exact.
    const auto atRest = scaled<float>(gravity, -0.5 * step * step / model.quantum);
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint32_t node = model.nodeOf[index];
        const auto exact = scaled<double>(positions[index], 1 / model.quantum);
        const Vec3<std::int64_t> whole{std::llround(exact.x), std::llround(exact.y), std::llround(exact.z)};
        state.positions[node].low = {static_cast<Word>(whole.x), static_cast<Word>(whole.y),
                                     static_cast<Word>(whole.z)};
        state.laps[node] = {static_cast<std::int32_t>(whole.x >> 32),
                            static_cast<std::int32_t>(whole.y >> 32),
                            static_cast<std::int32_t>(whole.z >> 32)};
        if (model.inverseMass[node] == 0) continue;
        state.velocities[node] = {
            velocities.empty() ? atRest : scaled<float>(velocities[index], step / model.quantum),
            model.inverseMass[node]};
    }
    return state;
}

/// A perfectly flat sheet could never buckle, so each starts with a tremor of up to 0.1 mm/s and no momentum.
void addTremor(const Geometry& geometry, const Model& model, State& state) {
    // In quanta a step, of which 32 outlast the rounding of forces.
    const double amplitude = std::min(32.0, 1e-4 * model.plan.stepTime() / model.quantum);
    for (const ClothRanges& cloth : geometry.cloths) {
        std::mt19937 random;  // its sequence is standard, so reruns agree
        const auto draw = [&] { return amplitude * (std::ldexp(static_cast<double>(random()), -31) - 1); };
        const auto nodes = std::span(model.nodeOf).subspan(cloth.nodes.begin, cloth.nodes.size());
        Vec3<double> momentum{};
        double mass = 0;
        for (const std::uint32_t node : nodes) {
            const Point tremor{draw(), draw(), draw()};
            if (model.inverseMass[node] == 0) continue;
            state.velocities[node].value = state.velocities[node].value + scaled<float>(tremor, 1);
            momentum = momentum + scaled<double>(tremor, model.mass[node]);
            mass += model.mass[node];
        }
        if (mass == 0) continue;
        const auto mean = scaled<float>(scaledPoint(momentum, 1), 1 / mass);
        for (const std::uint32_t node : nodes) {
            if (model.inverseMass[node] > 0)
                state.velocities[node].value = state.velocities[node].value - mean;
        }
    }
}

}  // namespace

Snapshot snapshotOf(const State& state, const Model& model, double stepTime) {
    Snapshot snapshot;
    for (const std::uint32_t node : model.nodeOf) {
        snapshot.positions.push_back(
            scaledPoint(widen(state.positions[node].low, state.laps[node]), model.quantum));
        snapshot.velocities.push_back(scaledPoint(state.velocities[node].value, model.quantum / stepTime));
    }
    return snapshot;
}

State stateOf(const Snapshot& snapshot, const Geometry& geometry, const Model& model, const Point& gravity) {
    State state = makeState(model, snapshot.positions, snapshot.velocities, gravity);
    if (snapshot.velocities.empty()) addTremor(geometry, model, state);
    return state;
}

}  // namespace weft::cloth
