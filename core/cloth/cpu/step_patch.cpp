// Compiled once for each instruction set. It uses nothing from the standard library that the linker could
// merge with another set's copy.

#include "core/cloth/cpu/step_patch.hpp"

#include "core/cloth/cpu/lanes.hpp"

namespace weft::cloth::HWY_NAMESPACE {
namespace {

struct LoadLanes {
    WEFT_MATH Reals operator()(const float* from) const { return load(from); }
    WEFT_MATH Words operator()(const Word* from) const { return load(from); }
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
            addMembraneForces(patch_.quadEnd[constants_.steps - 1 - step]);
            moveNodesInContact(step);
            moveNodes();
        }
        storeNodes();
        return fault_;
    }

private:
    [[nodiscard]] std::uint32_t global(std::uint32_t node) const {
        return batch_.data.nodes[patch_.firstNode + node];
    }

    void reportFault(std::uint32_t node) { fault_ = global(node) < fault_ ? global(node) : fault_; }

    void loadNodes() {
        for (std::uint32_t node = 0; node < patch_.nodeCount; ++node) {
            const NodePosition& position = batch_.positions[global(node)];
            const NodeVelocity& velocity = batch_.velocities[global(node)];
            const float free = velocity.inverseMass > 0 ? 1.0F : 0.0F;
            const float drag = constants_.drag * free;
            setRow(scratch_.probe, node, position.low + probeLead(velocity.value, constants_.lookAhead));
            setRow(scratch_.force, node, {});
            setRow(scratch_.velocity, node, velocity.value);
            setRow(scratch_.inverseMass, node,
                   {velocity.inverseMass, velocity.inverseMass, velocity.inverseMass});
            setRow(scratch_.push, node, constants_.gravity * free);
            setRow(scratch_.drag, node, {drag, drag, drag});
            if ((position.contacts & kContactCountMask) != 0)
                scratch_.nodesInContact[contactCount_++].local = node;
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
            const PackedBending<Words> rest[2] = {loadRest(data.bending[tile], 0, lane, LoadLanes{}),
                                                  loadRest(data.bending[tile], 1, lane, LoadLanes{})};
            Vec3<Words> forces[kStencilSize];
            const Reals span =
                quadBendingForces<Curved>(data, tile, lane, flex, patch_.dampingRatio * constants_.pace, rest,
                                          stencil, forces, LoadLanes{}, StoreReals{});
            for (int i = 0; i < 4; ++i) {
                scatterAdd(forces[i], force, corners, i);
                scatterAdd(forces[4 + i], force, wings, i);
            }
            const auto tooLong = hn::Gt(span.raw, Reals(kLongestSpan).raw);
            if (!hn::AllFalse(RealTag{}, tooLong))
                reportFault(corners[hn::FindFirstTrue(RealTag{}, tooLong)].node[0]);
        }
    }

    /// A node that rests on a collider takes the impulse evenly over the batch: all at once, it would creep.
    void applyBendingImpulse() {
        for (std::uint32_t i = 0; i < contactCount_; ++i) {
            const std::uint32_t node = scratch_.nodesInContact[i].local;
            if ((batch_.positions[global(node)].contacts & kTouching) == 0) continue;
            const float share = scratch_.inverseMass[4 * node] / static_cast<float>(constants_.steps);
            setRow(scratch_.push, node,
                   rowOf(scratch_.push, node) + toReals(rowOf(scratch_.force, node)) * share);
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
            const Vec3<Words> corners[4] = {gather(probe, quads, 0), gather(probe, quads, 1),
                                            gather(probe, quads, 2), gather(probe, quads, 3)};
            const MembraneRest<Reals> rest[2] = {loadRest(tile, 0, lane, LoadLanes{}),
                                                 loadRest(tile, 1, lane, LoadLanes{})};
            Vec3<Words> forces[4];
            quadMembraneForces(moduli, rest, corners, forces);
            for (int i = 0; i < 4; ++i) scatterAdd(forces[i], force, quads, i);
        }
    }

    void moveNodesInContact(int step) {
        const PatchScratch at = scratch_;
        for (NodeInContact* node = at.nodesInContact; node < at.nodesInContact + contactCount_; ++node) {
            const auto gain = [&](std::uint32_t i) {
                return velocityGain(at.velocity[i], at.force[i], at.inverseMass[i], at.push[i], at.drag[i],
                                    constants_.dragRelief);
            };
            const std::uint32_t row = 4 * node->local;
            const std::uint32_t index = global(node->local);
            const Vec3<Word> probe = rowOf(at.probe, node->local);
            node->velocity = rowOf(at.velocity, node->local);
            float load = 0;
            node->probe =
                probe + moveAmongContacts(batch_.positions[index], batch_.contacts + index * kMaxContacts, 1,
                                          probe, {gain(row), gain(row + 1), gain(row + 2)}, step, constants_,
                                          node->velocity, load);
            if (patch_.owns(index)) batch_.loads[index] += load * constants_.pace;
        }
    }

    /// Moves all nodes freely, which vectorises, and then puts those in contact right.
    void moveNodes() {
        const PatchScratch at = scratch_;
        const float lookAhead = constants_.lookAhead;
        const float dragRelief = constants_.dragRelief;
        const std::uint32_t end = 4U * patch_.nodeCount;
        for (std::uint32_t i = 0; i < end; i += kLanes) {
            const Reals before = load(at.velocity + i);
            const Reals gain = velocityGain(before, load(at.force + i), load(at.inverseMass + i),
                                            load(at.push + i), load(at.drag + i), dragRelief);
            store(before + gain, at.velocity + i);
            store(load(at.probe + i) + probeMove(before + gain, gain, lookAhead), at.probe + i);
            store(Words(), at.force + i);
        }
        for (const NodeInContact* node = at.nodesInContact; node < at.nodesInContact + contactCount_;
             ++node) {
            setRow(at.velocity, node->local, node->velocity);
            setRow(at.probe, node->local, node->probe);
        }
    }

    void storeNodes() {
        for (std::uint32_t node = 0; node < patch_.nodeCount; ++node) {
            const std::uint32_t index = global(node);
            if (!patch_.owns(index)) continue;
            const Vec3<float> velocity = rowOf(scratch_.velocity, node);
            const Vec3<Word> position =
                rowOf(scratch_.probe, node) - probeLead(velocity, constants_.lookAhead);
            batch_.nextPositions[index] = {position, 0};
            batch_.nextVelocities[index] = {velocity, scratch_.inverseMass[4 * node]};
            countLaps(quadrantsOf(batch_.positions[index].low), position, batch_.laps[index]);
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

std::uint32_t weft::cloth::WEFT_STEP_PATCH(const Batch& batch, const Patch& patch,
                                           const PatchScratch& scratch) {
    return HWY_NAMESPACE::PatchStepper(batch, patch, scratch).run();
}
