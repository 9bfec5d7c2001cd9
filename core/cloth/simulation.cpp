#include "core/cloth/simulation.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "core/cloth/prepare/build_model.hpp"
#include "core/io/errors.hpp"

namespace weft::cloth {
namespace {

constexpr int kMostSetbacks = 3;

template <class T>
Vec3<T> scaled(const Point& point, double factor) {
    return {static_cast<T>(point[0] * factor), static_cast<T>(point[1] * factor),
            static_cast<T>(point[2] * factor)};
}

template <class T>
Point scaledPoint(const Vec3<T>& vector, double factor) {
    return {static_cast<double>(vector.x) * factor, static_cast<double>(vector.y) * factor,
            static_cast<double>(vector.z) * factor};
}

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
        for (const std::uint32_t node : nodes) {
            if (model.inverseMass[node] == 0) continue;
            state.velocities[node].value =
                state.velocities[node].value - scaled<float>(scaledPoint(momentum, 1), 1 / mass);
        }
    }
}

bool needsNewModel(const Setup& before, const Setup& after) {
    return !std::ranges::equal(before.cloths, after.cloths, [](const ClothSetup& a, const ClothSetup& b) {
        return a.fabric == b.fabric && a.pins == b.pins;
    });
}

}  // namespace

Simulation::Simulation(Setup setup, const Backend& backend, Log log)
    : backend_(backend),
      log_(std::move(log)),
      geometry_(prepareGeometry(setup, log_)),
      sides_(findSides(geometry_, setup, log_)) {
    rebuild(std::move(setup), {geometry_.rest, {}}, 0);
}

Log Simulation::logOnce() {
    return [this](const Diagnostic& diagnostic) {
        if (logged_.insert(diagnostic.message).second) log_(diagnostic);
    };
}

void Simulation::rebuild(Setup setup, const Snapshot& snapshot, double time) {
    Pins pins = resolvePins(geometry_, setup, logOnce());
    auto model = std::make_unique<Model>(
        buildModel(geometry_, setup, pins.pinned, backend_.patchLimits(), setbacks_, logOnce()));

    solver_.reset();  // frees the device's memory for the next
    setup_ = std::move(setup);
    pins_ = std::move(pins);
    model_ = std::move(model);
    surroundings_ = std::make_unique<Surroundings>(setup_, pins_, *model_);
    State state = makeState(*model_, snapshot.positions, snapshot.velocities, setup_.gravity);
    if (snapshot.velocities.empty()) addTremor(geometry_, *model_, state);
    solver_ = backend_.makeSolver(*model_, surroundings_->bind(geometry_, sides_, snapshot.positions, time),
                                  std::move(state));
    epoch_ = time;
    batches_ = 0;

    mass_ = 0;
    Vec3<double> moment{};
    for (std::size_t node = 0; node < geometry_.rest.size(); ++node) {
        const double mass = model_->mass[model_->nodeOf[node]];
        mass_ += mass;
        moment = moment + scaled<double>(geometry_.rest[node], mass);
    }
    restCentre_ = scaledPoint(moment, 1 / mass_);
    logOnce()({Level::Info, "cloth",
               fmt::format("Steps of {:.3g} \u00B5s in batches of {}; patches: {}", 1e6 * plan().stepTime(),
                           plan().steps, model_->patches.size())});
}

double Simulation::solverTime() const {
    return epoch_ + static_cast<double>(batches_) * plan().batchTime();
}

Simulation::Snapshot Simulation::snapshot() {
    const State state = solver_->state();
    Snapshot snapshot;
    for (const std::uint32_t node : model_->nodeOf) {
        snapshot.positions.push_back(
            scaledPoint(widen(state.positions[node].low, state.laps[node]), model_->quantum));
        snapshot.velocities.push_back(
            scaledPoint(state.velocities[node].value, model_->quantum / plan().stepTime()));
    }
    return snapshot;
}

StepConstants Simulation::constants() const {
    constexpr double kSlopShare = 0.005;   // of the thinnest fabric
    constexpr double kPushOutSpeed = 0.5;  // m/s
    double thickness = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < setup_.cloths.size(); ++index) {
        thickness = std::min(thickness, thicknessOf(setup_.cloths[index].fabric, geometry_.cloths[index]));
    }
    const double step = plan().stepTime();
    return {scaled<float>(setup_.gravity, step * step / model_->quantum),
            static_cast<float>(setup_.drag * step),
            static_cast<float>(1 / (1 + setup_.drag * step)),
            static_cast<float>(plan().lookAhead),
            static_cast<float>(kSlopShare * thickness / model_->quantum),
            static_cast<float>(kPushOutSpeed * step / model_->quantum),
            plan().steps};
}

std::optional<Hand> Simulation::hand() const {
    if (!heldNode_ || pins_.pinned[*heldNode_]) return std::nullopt;
    constexpr double kFrequency = 60;      // rad/s
    constexpr double kAcceleration = 150;  // m/s^2: the hand can lift several times the scene's weight
    const std::uint32_t node = model_->nodeOf[*heldNode_];
    const double handMass = std::max<double>(mass_ / 2, model_->mass[node]);
    const double step = plan().stepTime();
    return Hand{scaled<double>(handTarget_, 1 / model_->quantum), node,
                static_cast<float>(model_->inverseMass[node] * model_->mass[node] / handMass),
                static_cast<float>(kFrequency * step),
                static_cast<float>(kAcceleration * step * step / model_->quantum)};
}

bool Simulation::advanceTo(double time, const std::function<bool()>& stop) {
    for (;;) {
        const double missing = std::ceil((time - solverTime()) / plan().batchTime() - 1e-4);
        if (missing <= 0) break;
        if (stop()) {
            time_ = solverTime();
            return false;
        }
        // Equal shares of a tick let a GPU replay one recording. The bound on work keeps Stop prompt on a
        // CPU.
        const double affordable = std::clamp(5e7 / static_cast<double>(model_->mass.size() * plan().steps),
                                             1.0, double{Drive::kMostBatches});
        const auto perTick = static_cast<double>(plan().batchesPerTick);
        const double share = std::ceil(perTick / std::ceil(perTick / std::floor(affordable)));

        Drive drive{static_cast<std::uint32_t>(std::min(missing, share)), constants()};
        drive.hand = hand();
        for (std::uint32_t batch = 0; batch < drive.batches; ++batch) {
            surroundings_->appendPoses(epoch_ + static_cast<double>(batches_ + batch) * plan().batchTime(),
                                       drive);
        }
        if (const std::optional<Fault> fault = solver_->advance(drive)) {
            recover(*fault);
        } else {
            batches_ += drive.batches;
        }
    }
    time_ = time;
    return true;
}

void Simulation::recover(const Fault& fault) {
    const auto node =
        static_cast<std::uint32_t>(std::ranges::find(model_->nodeOf, fault.node) - model_->nodeOf.begin());
    const std::size_t cloth = geometry_.clothOfNode(node);
    const std::string where = fmt::format(
        "vertex {} of {} at t = {:.5f} s", geometry_.vertexOf[node] - geometry_.cloths[cloth].vertices.begin,
        setup_.cloths[cloth].name, solverTime() + fault.batch * plan().batchTime());
    if (++setbacks_ > kMostSetbacks) {
        throw RunFailure(
            fmt::format("The motion is no longer finite near {}, even with shorter steps. Look for pins that "
                        "tear the cloth "
                        "apart, or for a load far beyond its stretch stiffness.",
                        where));
    }
    log_({Level::Warning, "cloth",
          fmt::format("Extreme stretch or speed near {}; going back a moment and on with shorter steps",
                      where)});
    rebuild(setup_, snapshot(), solverTime());
}

Measures Simulation::observe(Frame* frame) {
    const double lag = std::clamp((solverTime() - time_) / plan().batchTime(), 0.0, 1.0);
    const Observation seen = solver_->observe(lag < 1e-4 ? 0.0F : static_cast<float>(lag), frame != nullptr);
    if (frame != nullptr) fillFrame(seen.nodes, *frame);

    Totals totals{};
    for (std::size_t patch = 0; patch < seen.patches.size(); ++patch) {
        Totals share = seen.patches[patch];
        share.stretch *= model_->forceUnits[patch];
        share.bending *= model_->forceUnits[patch];
        totals = combined(totals, share);
    }
    const double quantum = model_->quantum;
    const Point centre = scaledPoint(totals.moment, quantum / mass_);
    const Vec3<double> risen = scaled<double>(restCentre_, 1) - scaled<double>(centre, 1);
    return {totals.kinetic * std::pow(quantum / plan().stepTime(), 2),
            mass_ * dot(risen, scaled<double>(setup_.gravity, 1)),
            totals.stretch * quantum,
            totals.bending * quantum / plan().steps,
            totals.largestStrain,
            totals.strainSum / static_cast<double>(model_->mass.size()),
            centre};
}

void Simulation::fillFrame(std::span<const NodeSample> samples, Frame& frame) const {
    const std::size_t count = geometry_.nodeOf.size();
    frame.time = time_;
    frame.positions.resize(count);
    frame.fields.resize(2);
    for (std::vector<float>& field : frame.fields) field.resize(count);
    const auto toSpeed = static_cast<float>(model_->quantum / plan().stepTime());
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 16384), [&](const auto& vertices) {
        for (std::size_t vertex = vertices.begin(); vertex < vertices.end(); ++vertex) {
            const std::uint32_t node = geometry_.nodeOf[vertex];
            const NodeSample sample = node == kNone ? NodeSample{} : samples[model_->nodeOf[node]];
            frame.positions[vertex] =
                node == kNone ? geometry_.vertexStart[vertex] : scaledPoint(sample.position, model_->quantum);
            frame.fields[0][vertex] = 100 * sample.strain;
            frame.fields[1][vertex] = toSpeed * sample.speed;
        }
    });
    frame.pinned.clear();
    for (const PinGroup& group : pins_.groups) {
        for (const std::uint32_t node : group.nodes) frame.pinned.push_back(geometry_.vertexOf[node]);
    }
    frame.shapes = surroundings_->shapesAt(time_);
}

void Simulation::change(Setup setup) {
    if (needsNewModel(setup_, setup)) {
        rebuild(std::move(setup), snapshot(), solverTime());
    } else {
        setup_ = std::move(setup);
    }
}

void Simulation::hold(std::uint32_t vertex, const Point& target) {
    const std::uint32_t node = vertex < geometry_.nodeOf.size() ? geometry_.nodeOf[vertex] : kNone;
    if (heldNode_ != node) letGo();
    if (node == kNone || !(std::hypot(target[0], target[1], target[2]) < 1e7)) return;
    heldNode_ = node;
    handTarget_ = target;
}

void Simulation::letGo() {
    if (heldNode_) solver_->release(model_->nodeOf[*heldNode_]);
    heldNode_.reset();
}

}  // namespace weft::cloth
