// Compiled once for each instruction set. It uses nothing from the standard library that the linker could merge
// with another set's copy.

#include "core/cloth/cpu/step_patch.hpp"

#include "core/cloth/cpu/lanes.hpp"

namespace weft::cloth::HWY_NAMESPACE {
namespace {

struct LoadReals {
    WEFT_MATH Reals operator()(const float* from) const { return load(from); }
};

struct StoreReals {
    WEFT_MATH void operator()(const Reals& value, float* to) const { store(value, to); }
};

template <class T>
WEFT_MATH Vec3<T> rowOf(const T* rows, std::uint32_t node) {
    return {rows[4 * node], rows[4 * node + 1], rows[4 * node + 2]};
}

template <class T>
WEFT_MATH void setRow(T* rows, std::uint32_t node, const Vec3<T>& value) {
    rows[4 * node] = value.x;
    rows[4 * node + 1] = value.y;
    rows[4 * node + 2] = value.z;
}

class PatchStepper {
public:
    PatchStepper(const Batch& batch, const Patch& patch, const PatchScratch& scratch)
        : batch_(batch), constants_(batch.constants), patch_(patch), scratch_(scratch) {}

    std::uint32_t run() {
        loadNodes();
        if (patch_.curved) {
            addBendingForces<true>();
        } else {
            addBendingForces<false>();
        }
        applyBendingImpulse();
        for (int step = 0; step < constants_.steps; ++step) {
            const int ring = constants_.steps - 1 - step;
            addMembraneForces(patch_.quadEnd[ring]);
            moveNodes(patch_.nodeEnd[ring]);
            respectContacts(patch_.nodeEnd[ring], step);
        }
        storeNodes();
        return fault_;
    }

private:
    [[nodiscard]] std::uint32_t global(std::uint32_t node) const {
        return globalNode(patch_, batch_.data.haloNodes, node);
    }

    void reportFault(std::uint32_t node) { fault_ = global(node) < fault_ ? global(node) : fault_; }

    void loadNodes() {
        for (std::uint32_t node = 0; node < patch_.nodeCount; ++node) {
            const NodePosition& position = batch_.positions[global(node)];
            const NodeVelocity& velocity = batch_.velocities[global(node)];
            const float free = velocity.inverseMass > 0 ? 1.0F : 0.0F;
            const float drag = constants_.drag * free;
            setRow(scratch_.position, node, position.low);
            setRow(scratch_.velocity, node, velocity.value);
            setRow(scratch_.inverseMass, node, {velocity.inverseMass, velocity.inverseMass, velocity.inverseMass});
            setRow(scratch_.push, node, constants_.gravity * free);
            setRow(scratch_.drag, node, {drag, drag, drag});
            if (position.contacts != 0) scratch_.nodesInContact[contactCount_++] = static_cast<std::uint16_t>(node);
        }
        for (std::uint32_t i = 0; i < 4U * patch_.nodeCount; i += kLanes) {
            store(probeOf(load(scratch_.position + i), load(scratch_.velocity + i), constants_.lookAhead),
                  scratch_.probe + i);
            store(Words(), scratch_.force + i);
        }
    }

    template <bool Curved>
    void addBendingForces() {
        const PatchData data = batch_.data;
        const Word* const probe = scratch_.probe;
        Word* const force = scratch_.force;
        FlexTile* const flex = patch_.dampingRatio > 0 ? batch_.flex : nullptr;
        for (std::uint32_t quad = 0; quad < patch_.quadCount; quad += kLanes) {
            const std::uint32_t tile = patch_.firstTile + quad / kTileWidth;
            const std::uint32_t lane = quad % kTileWidth;
            const NodeQuartet* corners = data.membrane[tile].corners + lane;
            const NodeQuartet* wings = data.bending[tile].wings + lane;
            Vec3<Words> stencil[kStencilSize];
            for (int i = 0; i < 4; ++i) {
                stencil[i] = gather(probe, corners, i);
                stencil[4 + i] = gather(probe, wings, i);
            }
            Vec3<Words> forces[kStencilSize];
            const Reals span = quadBendingForces<Curved>(data, tile, lane, flex, patch_.dampingRatio, stencil, forces,
                                                         LoadReals{}, StoreReals{});
            for (int i = 0; i < 4; ++i) {
                scatterAdd(forces[i], force, corners, i);
                scatterAdd(forces[4 + i], force, wings, i);
            }
            const auto tooLong = hn::Gt(span.raw, Reals(kLongestSpan).raw);
            if (!hn::AllFalse(RealTag{}, tooLong)) reportFault(corners[hn::FindFirstTrue(RealTag{}, tooLong)].node[0]);
        }
    }

    /// A node that rests on a collider takes the impulse evenly over the batch: all at once, it would creep.
    void applyBendingImpulse() {
        for (std::uint32_t i = 0; i < contactCount_; ++i) {
            const std::uint32_t node = scratch_.nodesInContact[i];
            if ((batch_.positions[global(node)].contacts & kTouching) == 0) continue;
            const float share = scratch_.inverseMass[4 * node] / static_cast<float>(constants_.steps);
            setRow(scratch_.push, node, rowOf(scratch_.push, node) + toReals(rowOf(scratch_.force, node)) * share);
            setRow(scratch_.force, node, {});
        }
        // For the others it stays in the sums, and joins the first step's membrane forces.
    }

    void addMembraneForces(std::uint32_t quadEnd) {
        const Elasticity moduli = patch_.moduli;
        const MembraneTile* const tiles = batch_.data.membrane + patch_.firstTile;
        const Word* const probe = scratch_.probe;
        Word* const force = scratch_.force;
        for (std::uint32_t quad = 0; quad < quadEnd; quad += kLanes) {
            const MembraneTile& tile = tiles[quad / kTileWidth];
            const std::uint32_t lane = quad % kTileWidth;
            const NodeQuartet* quads = tile.corners + lane;
            const Vec3<Words> corners[4] = {gather(probe, quads, 0), gather(probe, quads, 1), gather(probe, quads, 2),
                                            gather(probe, quads, 3)};
            const MembraneRest<Reals> rest[2] = {loadRest(tile, 0, lane, LoadReals{}),
                                                 loadRest(tile, 1, lane, LoadReals{})};
            Vec3<Words> forces[4];
            quadMembraneForces(moduli, rest, corners, forces);
            for (int i = 0; i < 4; ++i) scatterAdd(forces[i], force, quads, i);
        }
    }

    void moveNodes(std::uint32_t nodeEnd) {
        const PatchScratch at = scratch_;
        const float lookAhead = constants_.lookAhead;
        for (std::uint32_t i = 0; i < 4 * nodeEnd; i += kLanes) {
            const Reals velocity = accelerated(load(at.velocity + i), load(at.force + i), load(at.inverseMass + i),
                                               load(at.push + i), load(at.drag + i));
            const Words position = load(at.position + i) + roundToWord(velocity);
            store(velocity, at.velocity + i);
            store(position, at.position + i);
            store(probeOf(position, velocity, lookAhead), at.probe + i);
            store(Words(), at.force + i);
        }
    }

    /// Takes back the free move of each node near a collider, and makes the constrained one.
    void respectContacts(std::uint32_t nodeEnd, int step) {
        for (std::uint32_t i = 0; i < contactCount_ && scratch_.nodesInContact[i] < nodeEnd; ++i) {
            const std::uint32_t node = scratch_.nodesInContact[i];
            const std::uint32_t index = global(node);
            const NodePosition& start = batch_.positions[index];
            Vec3<float> velocity = rowOf(scratch_.velocity, node);
            Vec3<Word> position = rowOf(scratch_.position, node) - roundToWords(velocity);
            const Vec3<float> travelled = toReals(position - start.low);
            Vec3<float> shift{};
            for (std::uint32_t c = 0; c < (start.contacts & kContactCountMask); ++c) {
                respectContact(batch_.contacts[index * kMaxContacts + c], travelled, step, constants_, velocity, shift);
            }
            position = position + roundToWords(velocity + shift);
            setRow(scratch_.velocity, node, velocity);
            setRow(scratch_.position, node, position);
            setRow(scratch_.probe, node, position + roundToWords(velocity * constants_.lookAhead));
        }
    }

    void storeNodes() {
        for (std::uint32_t node = 0; node < patch_.nodeEnd[0]; ++node) {
            const std::uint32_t index = patch_.firstOwned + node;
            const Vec3<Word> position = rowOf(scratch_.position, node);
            const Vec3<float> velocity = rowOf(scratch_.velocity, node);
            batch_.nextPositions[index] = {position, 0};
            batch_.nextVelocities[index] = {velocity, scratch_.inverseMass[4 * node]};
            countLaps(batch_.positions[index].low, position, batch_.laps[index]);
            if (runsAway(velocity, constants_.steps)) reportFault(node);
        }
    }

    const Batch& batch_;
    const StepConstants constants_;
    const Patch patch_;
    const PatchScratch scratch_;
    std::uint32_t contactCount_ = 0;
    std::uint32_t fault_ = kNoFault;
};

}  // namespace
}  // namespace weft::cloth::HWY_NAMESPACE

std::uint32_t weft::cloth::WEFT_STEP_PATCH(const Batch& batch, const Patch& patch, const PatchScratch& scratch) {
    return HWY_NAMESPACE::PatchStepper(batch, patch, scratch).run();
}
