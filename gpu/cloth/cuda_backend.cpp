#include "gpu/cloth/cuda_backend.hpp"

#include <map>
#include <tuple>

#include "gpu/cloth/kernels.hpp"
#include "gpu/runtime/buffer.hpp"

namespace weft::cloth {
namespace {

using gpu::DeviceBuffer;

struct NodeBuffers {
    DeviceBuffer<NodePosition> positions;
    DeviceBuffer<NodeVelocity> velocities;

    NodeBuffers(gpu::Stream& stream, const State& state)
        : positions(stream, state.positions, "positions"),
          velocities(stream, state.velocities, "velocities") {}
};

class CudaSolver : public Solver {
public:
    CudaSolver(const gpu::Target& target, const Model& model, const Bindings& bindings, const State& state)
        : stream_(target),
          model_(model),
          colliderCount_(bindings.colliderCount),
          motionCount_(bindings.motionCount),
          patches_(stream_, model.patches, "patches"),
          patchNodes_(stream_, model.patchNodes, "patches"),
          membrane_(stream_, model.membrane, "rest shapes"),
          bending_(stream_, model.bending, "bending stiffnesses"),
          curves_(stream_, model.curves, "rest curvatures"),
          mass_(stream_, model.mass, "masses"),
          sides_(stream_, bindings.sides, "collider sides"),
          movingPins_(stream_, bindings.movingPins, "moving pins"),
          nodes_{{stream_, state}, {stream_, state}},
          laps_(stream_, state.laps, "positions"),
          checkpoint_(stream_, state),
          checkpointLaps_(state.laps.size(), "a checkpoint"),
          flex_(stream_, initialFlex(model), "damping"),
          contacts_(bindings.sides.size() * kMaxContacts, "contacts"),
          colliderPoses_(Drive::kMostBatches * colliderCount_, "collider poses"),
          pinPoses_(Drive::kMostBatches * motionCount_, "pin poses"),
          hand_(1, "the hand"),
          fault_(stream_, {&kNoFaultCode, 1}, "faults"),
          samples_(model.mass.size(), "a frame"),
          totals_(model.patches.size(), "energies"),
          hostFault_(1, "faults"),
          hostSamples_(model.mass.size(), "a frame"),
          hostTotals_(model.patches.size(), "energies") {
        stream_.synchronize();
    }

    std::optional<Fault> advance(const Drive& drive) override {
        checkpoint_.positions.copyFrom(stream_, nodes_[side_].positions);
        checkpoint_.velocities.copyFrom(stream_, nodes_[side_].velocities);
        checkpointLaps_.copyFrom(stream_, laps_);
        colliderPoses_.upload(stream_, drive.colliders);
        pinPoses_.upload(stream_, drive.pins);
        if (drive.hand) hand_.upload(stream_, {&*drive.hand, 1});
        stream_.replay(graphFor(drive));
        fault_.download(stream_, hostFault_.span());
        stream_.synchronize();

        const FaultCode code = hostFault_.span()[0];
        if (code == kNoFaultCode) {
            side_ ^= drive.batches % 2;
            return std::nullopt;
        }
        std::swap(nodes_[side_], checkpoint_);
        std::swap(laps_, checkpointLaps_);
        return Fault{static_cast<std::uint32_t>(code >> 32U), static_cast<std::uint32_t>(code)};
    }

    void release(std::uint32_t node) override {
        gpu::copyBytes(stream_, &nodes_[side_].velocities.data()[node].inverseMass, sizeof(float),
                       &model_.inverseMass[node], sizeof(float));
    }

    Observation observe(float lag, bool withNodes) override {
        measurePatches(stream_, devicePatches(), deviceNodes(side_), nodes_[side_ ^ 1U].positions.data(),
                       mass_.data(), lag, samples_.data(), totals_.data());
        totals_.download(stream_, hostTotals_.span());
        if (withNodes) samples_.download(stream_, hostSamples_.span());
        stream_.synchronize();
        return {hostTotals_.span(), withNodes ? hostSamples_.span() : std::span<NodeSample>{}};
    }

    State state() override {
        const std::size_t count = laps_.size();
        State state{std::vector<NodePosition>(count), std::vector<NodeLaps>(count),
                    std::vector<NodeVelocity>(count)};
        nodes_[side_].positions.download(stream_, state.positions);
        nodes_[side_].velocities.download(stream_, state.velocities);
        laps_.download(stream_, state.laps);
        stream_.synchronize();
        return state;
    }

private:
    [[nodiscard]] DevicePatches devicePatches() const {
        return {{patches_.data(), patchNodes_.data(), membrane_.data(), bending_.data(), curves_.data()},
                static_cast<std::uint32_t>(patches_.size()),
                model_.largestPatch};
    }

    [[nodiscard]] DeviceNodes deviceNodes(std::uint32_t side) const {
        return {nodes_[side].positions.data(), nodes_[side].velocities.data(), laps_.data(),
                static_cast<std::uint32_t>(laps_.size())};
    }

    const gpu::Graph& graphFor(const Drive& drive) {
        constexpr std::size_t kMostGraphs = 16;
        if (drive.constants != constants_ || graphs_.size() == kMostGraphs) graphs_.clear();
        constants_ = drive.constants;
        const std::tuple key(drive.batches, side_, drive.hand.has_value());
        if (!graphs_.contains(key)) {
            graphs_[key] = stream_.record([this, key] {
                const auto [batches, side, held] = key;
                for (std::uint32_t batch = 0; batch < batches; ++batch)
                    launchBatch(batch, side ^ (batch % 2), held);
            });
        }
        return graphs_[key];
    }

    void launchBatch(std::uint32_t batch, std::uint32_t side, bool held) {
        const DeviceNodes nodes = deviceNodes(side);
        const DeviceNodes next = deviceNodes(side ^ 1U);
        movePins(stream_, nodes, movingPins_.data(), movingPins_.size(),
                 pinPoses_.data() + batch * motionCount_, constants_.steps);
        if (held) pullHeldNode(stream_, nodes, hand_.data(), constants_);
        findAllContacts(stream_, nodes, sides_.data(), colliderPoses_.data() + batch * colliderCount_,
                        colliderCount_, constants_, contacts_.data());
        stepPatches(stream_, {devicePatches(), nodes, next.positions, next.velocities, contacts_.data(),
                              flex_.data(), fault_.data(), constants_, batch});
    }

    gpu::Stream stream_;
    const Model& model_;
    const std::uint32_t colliderCount_;
    const std::uint32_t motionCount_;

    DeviceBuffer<Patch> patches_;
    DeviceBuffer<std::uint32_t> patchNodes_;
    DeviceBuffer<MembraneTile> membrane_;
    DeviceBuffer<BendingTile> bending_;
    DeviceBuffer<CurveTile> curves_;
    DeviceBuffer<float> mass_;
    DeviceBuffer<NodeSides> sides_;
    DeviceBuffer<MovingPin> movingPins_;

    NodeBuffers nodes_[2];  // a batch reads one side and writes the other
    std::uint32_t side_ = 0;
    DeviceBuffer<NodeLaps> laps_;
    NodeBuffers checkpoint_;
    DeviceBuffer<NodeLaps> checkpointLaps_;
    DeviceBuffer<FlexTile> flex_;
    DeviceBuffer<Contact> contacts_;

    DeviceBuffer<ColliderPose> colliderPoses_;
    DeviceBuffer<PinPose> pinPoses_;
    DeviceBuffer<Hand> hand_;
    StepConstants constants_{};
    std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, gpu::Graph> graphs_;

    DeviceBuffer<FaultCode> fault_;
    DeviceBuffer<NodeSample> samples_;
    DeviceBuffer<Totals> totals_;
    gpu::PinnedBuffer<FaultCode> hostFault_;
    gpu::PinnedBuffer<NodeSample> hostSamples_;
    gpu::PinnedBuffer<Totals> hostTotals_;
};

}  // namespace

PatchLimits CudaBackend::patchLimits() const {
    const gpu::DeviceLimits limits = gpu::limitsOf(target_.device);
    return {patchCapacity(limits.sharedBytes), limits.multiprocessors, 32, QuadOrder::MemoryBanks};
}

std::unique_ptr<Solver> CudaBackend::makeSolver(const Model& model, Bindings bindings, State state) const {
    return std::make_unique<CudaSolver>(target_, model, bindings, state);
}

}  // namespace weft::cloth
