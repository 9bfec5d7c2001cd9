#include "core/cloth/outputs.hpp"

#include <algorithm>
#include <limits>

#include "core/cloth/space.hpp"

namespace weft::cloth {
namespace {

void declareSeries(bool withCrossings, RunContext& context) {
    std::vector<Quantity> series{{"kinetic", "J", "energy"},    {"gravity", "J", "energy"},
                                 {"stretch", "J", "energy"},    {"bending", "J", "energy"},
                                 {"total", "J", "energy"},      {"largest strain", "%", "strain"},
                                 {"mean strain", "%", "strain"}};
    if (withCrossings) series.push_back({"crossings", "", "crossings"});
    context.declareSeries({"time", "s"}, series);
}

std::vector<double> valuesOf(const Measures& now) {
    return {now.kinetic,
            now.gravity,
            now.stretch,
            now.bending,
            now.kinetic + now.gravity + now.stretch + now.bending,
            100 * now.largestStrain,
            100 * now.meanStrain};
}

BodyPose poseAt(const ColliderMesh& collider, double time) {
    if (collider.frames.size() > 1) return {.positions = collider.positionsAt(time)};
    const Eigen::Isometry3d moved =
        displacementAt(collider.motion, collider.motion.pivot.value_or(Point{}), time);
    const Eigen::Quaterniond turn(moved.linear());
    return {pointOf(moved.translation()), {turn.w(), turn.x(), turn.y(), turn.z()}};
}

}  // namespace

Outputs::Outputs(Simulation& simulation, const Setup& setup, std::uint64_t frameCount, RunContext& context)
    : simulation_(simulation), context_(context), scene_(simulation.scene()) {
    scene_.fields = {
        {"strain", "%"}, {"speed", "m/s"}, {.name = "pressure", .unit = "Pa", .logarithmic = true}};
    scene_.frameRate = setup.frameRate;
    scene_.frameCount = frameCount;
    for (const ColliderMesh& collider : simulation.colliderMeshes())
        scene_.bodies.push_back({collider.frames.front(), collider.triangles});
    if (setup.countCrossings) {
        countCrossings(true);
    } else {
        declareSeries(false, context);
    }
    if (context.wantsFrames()) context.declareScene(scene_);
}

void Outputs::countCrossings(bool on) {
    counting_ = on;
    if (!on || counter_) return;
    counter_.emplace(scene_);
    declareSeries(true, context_);
}

void Outputs::observe() {
    measures_ = simulation_.observe(context_.wantsFrames() ? &frame_ : nullptr);
}

void Outputs::report(std::uint64_t index, double time) {
    if (counting_ || context_.wantsFrames()) completeFrame(index, time);
    std::vector<double> values = valuesOf(measures_);
    if (counter_ && counting_) {
        const std::size_t count = counter_->find(frame_).places.size();
        mostCrossings_ = std::max(mostCrossings_, count);
        values.push_back(static_cast<double>(count));
    } else if (counter_) {
        values.push_back(std::numeric_limits<double>::quiet_NaN());
    }
    context_.sample(time, values);
    if (context_.wantsFrames()) context_.frame(frame_);
}

void Outputs::completeFrame(std::uint64_t index, double time) {
    if (!context_.wantsFrames()) simulation_.observe(&frame_);  // for the count alone, so off the clock
    frame_.index = index;
    frame_.bodies.clear();
    for (const ColliderMesh& collider : simulation_.colliderMeshes())
        frame_.bodies.push_back(poseAt(collider, time));
}

std::optional<std::size_t> Outputs::mostCrossings() const {
    return counter_ ? std::optional(mostCrossings_) : std::nullopt;
}

}  // namespace weft::cloth
