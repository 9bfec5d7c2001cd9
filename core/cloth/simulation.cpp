#include "core/cloth/simulation.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/cloth/contact/start.hpp"
#include "core/cloth/prepare/air_nodes.hpp"
#include "core/cloth/prepare/build_model.hpp"
#include "core/cloth/space.hpp"
#include "core/io/errors.hpp"

namespace weft::cloth {
namespace {

constexpr int kMostSetbacks = 3;
/// In contact, a held node is heavy enough to drag other cloth along, and too light to crush it.
constexpr float kHeldWeight = 100;

bool needsNewModel(const Setup& before, const Setup& after) {
    if (after.air.density > 0 && before.air.density == 0) return true;
    return !std::ranges::equal(before.cloths, after.cloths, [](const ClothSetup& a, const ClothSetup& b) {
        return a.fabric == b.fabric && a.pins == b.pins;
    });
}

}  // namespace

Simulation::Simulation(Setup setup, const Backend& backend, Log log)
    : backend_(backend),
      log_(std::move(log)),
      geometry_(prepareGeometry(setup, log_)),
      sides_(findSides(geometry_, setup, log_)),
      meshes_(prepareColliderMeshes(setup, log_)),
      stitches_(resolveSeams(geometry_, setup, log_)) {
    rebuild(std::move(setup), {geometry_.rest, {}}, 0);
}

Log Simulation::logOnce() {
    return [this](const Diagnostic& diagnostic) {
        if (logged_.insert(diagnostic.message).second) log_(diagnostic);
    };
}

void Simulation::rebuild(Setup setup, Snapshot snapshot, double time) {
    Pins pins = resolvePins(geometry_, setup, logOnce());
    auto model = std::make_unique<Model>(
        buildModel(geometry_, setup, pins.pinned, backend_.patchLimits(), setbacks_, logOnce()));
    std::unique_ptr<ContactScene> contact;
    if (setup.trianglesCanMeet()) {
        contact = std::make_unique<ContactScene>(geometry_, setup, meshes_, stitches_, *model);
    }

    solver_.reset();  // frees the device's memory for the next
    setup_ = std::move(setup);
    pins_ = std::move(pins);
    model_ = std::move(model);
    contact_ = std::move(contact);
    surroundings_ = std::make_unique<Surroundings>(setup_, pins_, *model_);
    if (contact_) tangled_ = startContact(*contact_, geometry_, setup_, time, snapshot, log_);
    Bindings bindings = surroundings_->bind(geometry_, sides_, snapshot.positions, time);
    if (setup_.air.density > 0) bindAir(geometry_, *model_, bindings);
    if (contact_) bindings.contact = &contact_->model();
    solver_ = backend_.makeSolver(*model_, std::move(bindings),
                                  stateOf(snapshot, geometry_, *model_, setup_.gravity));
    if (heldNode_) weighForContact(model_->nodeOf[*heldNode_], kHeldWeight);
    clock_ = StepClock(plan(), time);
    tickBegins_ = false;
    lastObserved_ = time;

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

Snapshot Simulation::snapshot() {
    return snapshotOf(solver_->state(), *model_, clock_.stepTime());
}

StepConstants Simulation::constants() const {
    constexpr double kSlopShare = 0.005;   // of the thinnest fabric
    constexpr double kPushOutSpeed = 0.5;  // m/s
    double thickness = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < setup_.cloths.size(); ++index) {
        thickness = std::min(thickness, thicknessOf(setup_.cloths[index].fabric, geometry_.cloths[index]));
    }
    const double step = clock_.stepTime();
    return {scaled<float>(setup_.gravity, step * step / model_->quantum),
            static_cast<float>(setup_.drag * step),
            static_cast<float>(1 / (1 + setup_.drag * step)),
            static_cast<float>(plan().lookAhead),
            static_cast<float>(kSlopShare * thickness / model_->quantum),
            static_cast<float>(kPushOutSpeed * step / model_->quantum),
            plan().steps,
            static_cast<float>(clock_.pace()),
            scaled<float>(setup_.air.wind, step / model_->quantum),
            static_cast<float>(setup_.air.density)};
}

float Simulation::inverseMassOf(std::uint32_t node) const {
    return withStepsScaled({{}, model_->inverseMass[node]}, static_cast<float>(1 / clock_.pace()))
        .inverseMass;
}

std::optional<Hand> Simulation::hand() const {
    if (!heldNode_ || pins_.pinned[*heldNode_]) return std::nullopt;
    constexpr double kFrequency = 60;      // rad/s
    constexpr double kAcceleration = 150;  // m/s^2: the hand can lift several times the scene's weight
    const std::uint32_t node = model_->nodeOf[*heldNode_];
    const double handMass = std::max<double>(mass_ / 2, model_->mass[node]);
    const double step = clock_.stepTime();
    return Hand{scaled<double>(handTarget_, 1 / model_->quantum), node,
                static_cast<float>(inverseMassOf(node) * model_->mass[node] / handMass),
                static_cast<float>(kFrequency * step),
                static_cast<float>(kAcceleration * step * step / model_->quantum)};
}

Drive Simulation::nextDrive(double missingBatches) const {
    // Equal shares of a tick let a GPU replay one recording. The bound on work keeps Stop prompt on a CPU.
    const double affordable = std::clamp(5e7 / static_cast<double>(model_->mass.size() * plan().steps), 1.0,
                                         double{Drive::kMostBatches});
    const auto perTick = static_cast<double>(clock_.batchesPerTick());
    const double share = std::ceil(perTick / std::ceil(perTick / std::floor(affordable)));
    const auto left = static_cast<double>(clock_.batchesLeftInTick());

    Drive drive{static_cast<std::uint32_t>(std::min({missingBatches, share, left})), constants()};
    drive.hand = hand();
    drive.lastResort = !clock_.canHalve();
    if (contact_) contact_->appendPoses(clock_.time(), drive);
    for (std::uint32_t batch = 0; batch < drive.batches; ++batch) {
        const double end = clock_.time(batch + 1);
        surroundings_->appendPoses(clock_.time(batch), end, drive);
        if (contact_) contact_->appendPoses(end, drive);
        drive.times.push_back(static_cast<float>(end));
    }
    return drive;
}

bool Simulation::advanceTo(double time, const std::function<bool()>& stop) {
    for (;;) {
        const double missing = std::ceil((time - clock_.time()) / clock_.batchTime() - 1e-4);
        if (missing <= 0) break;
        if (stop()) {
            time_ = clock_.time();
            return false;
        }
        if (std::exchange(tickBegins_, false)) beginTick();
        const DriveResult result = solver_->advance(nextDrive(missing));
        if (result.runaway) {
            recover(*result.runaway);
            continue;
        }
        if (result.crush) reportCrush(*result.crush);
        effort_ = {effort_.batches + result.batches, effort_.contactRounds + result.contactRounds,
                   effort_.contactSearches + result.contactSearches,
                   effort_.listGrowths + (result.listsGrew ? 1 : 0)};
        tickBegins_ = clock_.count(result.batches, result.contactRounds);
        if (result.needsShorterSteps) {
            clock_.halve();
            solver_->scaleSteps(0.5F);
        }
    }
    time_ = time;
    return true;
}

void Simulation::beginTick() {
    if (const float factor = clock_.reconsider(); factor != 1) solver_->scaleSteps(factor);
    // A review runs on the CPU, so a large scene gets fewer.
    const std::uint64_t reviewTicks = 2 + model_->mass.size() / 1500;
    if (!tangled_ || clock_.ticks() % reviewTicks != 0) return;
    tangled_ = contact_->review(snapshot().positions, clock_.time(), solver_->contactTraits()).count > 0;
    solver_->setContactTraits(contact_->model().traits);
}

std::string Simulation::describe(const Fault& fault) const {
    const auto node =
        static_cast<std::uint32_t>(std::ranges::find(model_->nodeOf, fault.node) - model_->nodeOf.begin());
    const std::size_t cloth = geometry_.clothOfNode(node);
    return fmt::format("vertex {} of {} at t = {:.5f} s",
                       geometry_.vertexOf[node] - geometry_.cloths[cloth].vertices.begin,
                       setup_.cloths[cloth].name, clock_.time(fault.batch));
}

void Simulation::reportCrush(const Fault& fault) {
    constexpr double kQuietTime = 1;  // s: a crush that goes on is one event
    tangled_ = contact_ != nullptr;
    if (clock_.time() < std::exchange(lastCrush_, clock_.time()) + kQuietTime) return;
    const State state = solver_->state();
    const Point place =
        scaledPoint(widen(state.positions[fault.node].low, state.laps[fault.node]), model_->quantum);
    log_({Level::Warning, "cloth",
          fmt::format("Cloth is crushed, or dragged into something, near [{:.4g}], {}: there is no room for "
                      "it, so it may cross what it touches there",
                      fmt::join(place, ", "), describe(fault)),
          "Leave its thickness free between colliders and pins, or move them more gently."});
}

void Simulation::recover(const Fault& fault) {
    const std::string where = describe(fault);
    if (++setbacks_ > kMostSetbacks) {
        throw RunFailure(
            fmt::format("The motion is no longer finite near {}, even with shorter steps. Look for pins that "
                        "tear the cloth apart, or for a load far beyond its stretch stiffness.",
                        where));
    }
    log_({Level::Warning, "cloth",
          fmt::format("Extreme stretch or speed near {}; going back a moment and on with shorter steps",
                      where)});
    rebuild(setup_, snapshot(), clock_.time());
}

Measures Simulation::observe(Frame* frame) {
    const double lag = std::clamp((clock_.time() - time_) / clock_.batchTime(), 0.0, 1.0);
    const Observation seen = solver_->observe(lag < 1e-4 ? 0.0F : static_cast<float>(lag), frame != nullptr);
    if (frame != nullptr) fillFrame(seen.nodes, *frame);
    lastObserved_ = clock_.time();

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
    return {totals.kinetic * std::pow(quantum / clock_.stepTime(), 2),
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
    frame.fields.resize(3);
    for (std::vector<float>& field : frame.fields) field.resize(count);
    const auto toSpeed = static_cast<float>(model_->quantum / clock_.stepTime());
    const double elapsed = clock_.time() - lastObserved_;
    const double toAcceleration = elapsed > 0 ? model_->quantum / plan().stepTime() / elapsed : 0;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 16384), [&](const auto& vertices) {
        for (std::size_t vertex = vertices.begin(); vertex < vertices.end(); ++vertex) {
            const std::uint32_t node = geometry_.nodeOf[vertex];
            const NodeSample sample = node == kNone ? NodeSample{} : samples[model_->nodeOf[node]];
            frame.positions[vertex] =
                node == kNone ? geometry_.vertexStart[vertex] : scaledPoint(sample.position, model_->quantum);
            frame.fields[0][vertex] = 100 * sample.strain;
            frame.fields[1][vertex] = toSpeed * sample.speed;
            const double density =
                sample.load > 0 ? setup_.cloths[geometry_.clothOfNode(node)].fabric.density : 0;
            frame.fields[2][vertex] = static_cast<float>(density * toAcceleration * sample.load);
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
        rebuild(std::move(setup), snapshot(), clock_.time());
    } else {
        setup_ = std::move(setup);
    }
}

void Simulation::hold(std::uint32_t vertex, const Point& target) {
    const std::uint32_t node = vertex < geometry_.nodeOf.size() ? geometry_.nodeOf[vertex] : kNone;
    if (heldNode_ != node) letGo();
    if (node == kNone || !(std::hypot(target[0], target[1], target[2]) < 1e7)) return;
    if (heldNode_ != node) weighForContact(model_->nodeOf[node], kHeldWeight);
    heldNode_ = node;
    handTarget_ = target;
}

void Simulation::letGo() {
    if (!heldNode_) return;
    const std::uint32_t node = model_->nodeOf[*heldNode_];
    solver_->release(node, inverseMassOf(node));
    weighForContact(node, 1);
    heldNode_.reset();
}

void Simulation::weighForContact(std::uint32_t node, float factor) {
    if (!contact_) return;
    std::vector<NodeTraits> traits = solver_->contactTraits();
    traits[node].mobility = mobilityOf(*model_, node) / factor;
    solver_->setContactTraits(traits);
}

}  // namespace weft::cloth
