// A block takes one patch through a batch. Each thread keeps a few velocities and a few quads in registers;
// positions go to the quads, and forces come back as integer atomics, through shared memory.

#include <algorithm>

#include "gpu/cloth/kernels.hpp"
#include "gpu/runtime/kernel.cuh"

namespace weft::cloth {
namespace {

// Measured on an H100. More threads or more quads spill registers, and two smaller blocks have too much halo.
constexpr int kThreads = 512;
constexpr int kKeptQuads = 3;  // for each thread; any more are read again in each step

struct SmallPatches {
    static constexpr int kNodes = 3;  // for each thread
    static constexpr bool kStreaming = false;
};

/// These mean a mesh that outgrows the L2 cache. Its bending data, read once a batch, then passes through
/// without evicting the rest.
struct LargePatches {
    static constexpr int kNodes = 6;
    static constexpr bool kStreaming = true;
};

/// A stride of three words keeps nodes that differ modulo 32 in different banks. With colliders, a
/// Vec3<float> for each of the patch's nodes follows.
template <class Shape>
struct Exchange {
    static constexpr std::uint32_t kCapacity = kThreads * Shape::kNodes;

    Vec3<Word> probe[kCapacity];
    Vec3<Word> force[kCapacity];

    __device__ Vec3<float>& push(std::uint32_t node) {
        return reinterpret_cast<Vec3<float>*>(this + 1)[node];
    }
};

/// A NodeQuartet in two registers.
struct Quartet {
    uint2 halves;

    __device__ std::uint32_t operator[](int i) const {
        const std::uint32_t pair = i < 2 ? halves.x : halves.y;
        return i % 2 == 0 ? pair & 0xFFFFU : pair >> 16U;
    }
};

struct Quad {
    Quartet corners;
    MembraneRest<float> rest[2];
};

struct BendingQuad {
    Quartet corners, wings;
    PackedBending<Word> rest[2];
};

template <bool Streaming>
struct LoadConstant {
    template <class T>
    WEFT_MATH T operator()(const T* address) const {
#ifdef __CUDA_ARCH__
        return Streaming ? __ldcs(address) : __ldg(address);
#else
        return *address;
#endif
    }
};

__device__ Quartet loadQuartet(const NodeQuartet* address) {
    return {__ldg(reinterpret_cast<const uint2*>(address))};
}

__device__ void add(Vec3<Word>& sum, const Vec3<Word>& value) {
    atomicAdd(&sum.x, value.x);
    atomicAdd(&sum.y, value.y);
    atomicAdd(&sum.z, value.z);
}

__device__ Vec3<Word> take(Vec3<Word>& sum) {
    return {atomicExch(&sum.x, 0), atomicExch(&sum.y, 0), atomicExch(&sum.z, 0)};
}

/// Every other batch goes backwards, and so starts with the patches that are still in the L2 cache.
__device__ std::uint32_t patchOfBlock(const DeviceBatch& batch) {
    return batch.index % 2 == 0 ? blockIdx.x : gridDim.x - 1 - blockIdx.x;
}

template <class Shape, bool Colliders>
class PatchStepper {
public:
    __device__ PatchStepper(const DeviceBatch& batch, Exchange<Shape>& shared)
        : batch_(batch),
          data_(batch.patches.data),
          patch_(data_.patches[patchOfBlock(batch)]),
          shared_(shared),
          nodeCount_(patch_.nodeCount),
          quadCount_(patch_.quadCount),
          firstTile_(patch_.firstTile) {}

    __device__ __forceinline__ void run() {
        const BendingQuad first = loadBendingQuad(threadIdx.x);
        if (!loadNodes()) return;
        __syncthreads();
        // The bending impulse stays in the sums, and joins the first step's membrane forces.
        if (patch_.dampingRatio > 0) {
            patch_.curved ? addBendingForces<true, true>(first) : addBendingForces<false, true>(first);
        } else {
            patch_.curved ? addBendingForces<true, false>(first) : addBendingForces<false, false>(first);
        }
        Quad quads[kKeptQuads];
        const std::uint32_t stretched = patch_.quadEnd[batch_.constants.steps - 1];
#pragma unroll
        for (int i = 0; i < kKeptQuads; ++i) quads[i] = loadQuad(min(item(i), stretched - 1));
        if constexpr (Colliders) spreadBendingImpulse();

        const Elasticity moduli = patch_.moduli;
        std::uint32_t quadEnd = stretched;
#pragma unroll 1
        for (int step = 0; step < batch_.constants.steps; ++step) {
            const int ringsLeft = batch_.constants.steps - 1 - step;
            const std::uint32_t nextEnd = patch_.quadEnd[max(ringsLeft - 1, 0)];
#pragma unroll
            for (int i = 0; i < kKeptQuads; ++i) {
                if (item(i) < quadEnd) addMembraneForces(moduli, quads[i]);
            }
#pragma unroll 1
            for (std::uint32_t quad = item(kKeptQuads); quad < quadEnd; quad += kThreads) {
                addMembraneForces(moduli, loadQuad(quad));
            }
            quadEnd = nextEnd;
            __syncthreads();
            moveNodes(step);
            if (ringsLeft > 0) __syncthreads();
        }
        storeNodes();
    }

private:
    __device__ static std::uint32_t item(int i) {
        return threadIdx.x + i * kThreads;
    }
    __device__ static std::uint32_t lane() {
        return threadIdx.x % kTileWidth;
    }

    __device__ std::uint32_t global(std::uint32_t local) const {
        return __ldg(data_.nodes + patch_.firstNode + local);
    }

    __device__ void reportFault(std::uint32_t node) const {
        atomicMin(&batch_.nodes.status->runaway, faultCode(batch_.index, node));
    }

    /// Returns false if the Drive has halted.
    __device__ __forceinline__ bool loadNodes() {
        std::uint32_t indices[Shape::kNodes];
#pragma unroll
        for (int i = 0; i < Shape::kNodes; ++i) {
            indices[i] = global(min(item(i), nodeCount_ - 1));
            shared_.force[item(i)] = {};
        }
        gpu::awaitEarlierKernels();
        const Halt halt = batch_.nodes.status->contact.halt;
        NodePosition positions[Shape::kNodes];
#pragma unroll
        for (int i = 0; i < Shape::kNodes; ++i) {
            positions[i] = batch_.nodes.positions[indices[i]];
            velocities_[i] = batch_.nodes.velocities[indices[i]];
        }
#pragma unroll
        for (int i = 0; i < Shape::kNodes; ++i) {
            shared_.probe[item(i)] =
                positions[i].low + probeLead(velocities_[i].value, batch_.constants.lookAhead);
            quadrants_ |= std::uint64_t{quadrantsOf(positions[i].low)} << (8 * i);
            if constexpr (Colliders) {
                inContact_ |= (positions[i].contacts != 0 ? 1U : 0U) << i;
                inContact_ |= ((positions[i].contacts & kTouching) != 0 ? 0x100U : 0U) << i;
            }
        }
        return halt == Halt::None;
    }

    /// Past the last quad it reads the last tile again, so that no branch keeps the loads from being issued
    /// early.
    __device__ __forceinline__ BendingQuad loadBendingQuad(std::uint32_t quad) const {
        const std::uint32_t tile = firstTile_ + min(quad, quadCount_ - 1) / kTileWidth;
        const BendingTile& bending = data_.bending[tile];
        const LoadConstant<Shape::kStreaming> load;
        return {loadQuartet(&data_.membrane[tile].corners[lane()]),
                loadQuartet(&bending.wings[lane()]),
                {loadRest(bending, 0, lane(), load), loadRest(bending, 1, lane(), load)}};
    }

    template <bool Curved, bool Damped>
    __device__ __forceinline__ void addBendingForces(BendingQuad next) {
#pragma unroll 1
        for (std::uint32_t index = threadIdx.x; index < quadCount_; index += kThreads) {
            const BendingQuad quad = next;
            next = loadBendingQuad(index + kThreads);
            Vec3<Word> stencil[kStencilSize];
            for (int i = 0; i < 4; ++i) {
                stencil[i] = shared_.probe[quad.corners[i]];
                stencil[4 + i] = shared_.probe[quad.wings[i]];
            }
            Vec3<Word> forces[kStencilSize];
            const float span = quadBendingForces<Curved>(
                data_, firstTile_ + index / kTileWidth, lane(), Damped ? batch_.flex : nullptr,
                Damped ? patch_.dampingRatio * batch_.constants.pace : 0, quad.rest, stencil, forces,
                LoadScalar{}, StoreScalar{});
            for (int i = 0; i < 4; ++i) {
                add(shared_.force[quad.corners[i]], forces[i]);
                add(shared_.force[quad.wings[i]], forces[4 + i]);
            }
            if (span > kLongestSpan) reportFault(global(quad.corners[0]));
        }
    }

    /// A node that rests on a collider takes the impulse evenly over the batch: all at once, it would creep.
    __device__ __forceinline__ void spreadBendingImpulse() {
        __syncthreads();
#pragma unroll
        for (int i = 0; i < Shape::kNodes; ++i) {
            if (item(i) >= nodeCount_ || (inContact_ >> i & 1U) == 0) continue;
            Vec3<float> push = batch_.constants.gravity;
            if ((inContact_ >> i & 0x100U) != 0) {
                const float share = velocities_[i].inverseMass / static_cast<float>(batch_.constants.steps);
                push = push + toReals(take(shared_.force[item(i)])) * share;
            }
            shared_.push(item(i)) = push;
        }
        __syncthreads();
    }

    __device__ __forceinline__ Quad loadQuad(std::uint32_t quad) const {
        const MembraneTile& tile = data_.membrane[firstTile_ + quad / kTileWidth];
        return {loadQuartet(&tile.corners[lane()]),
                {loadRest(tile, 0, lane(), LoadConstant<false>{}),
                 loadRest(tile, 1, lane(), LoadConstant<false>{})}};
    }

    __device__ __forceinline__ void addMembraneForces(const Elasticity& moduli, const Quad& quad) {
        Vec3<Word> corners[4];
        for (int i = 0; i < 4; ++i) corners[i] = shared_.probe[quad.corners[i]];
        Vec3<Word> forces[4];
        quadMembraneForces(moduli, quad.rest, corners, forces);
        for (int i = 0; i < 4; ++i) add(shared_.force[quad.corners[i]], forces[i]);
    }

    __device__ __forceinline__ void moveNodes(int step) {
        const StepConstants& constants = batch_.constants;
#pragma unroll
        for (int i = 0; i < Shape::kNodes; ++i) {
            if (item(i) >= nodeCount_) break;
            const Vec3<Word> force = take(shared_.force[item(i)]);
            Vec3<float>& velocity = velocities_[i].value;
            const float inverseMass = velocities_[i].inverseMass;
            const bool inContact = Colliders && (inContact_ >> i & 1U) != 0;
            const Vec3<float> push = inContact ? shared_.push(item(i)) : constants.gravity;
            Vec3<float> gain{};
            if (inverseMass > 0) {
                const auto gained = [&](float speed, Word pull, float pushed) {
                    return velocityGain(speed, pull, inverseMass, pushed, constants.drag,
                                        constants.dragRelief);
                };
                gain = {gained(velocity.x, force.x, push.x), gained(velocity.y, force.y, push.y),
                        gained(velocity.z, force.z, push.z)};
            }
            Vec3<Word>& probe = shared_.probe[item(i)];
            if (inContact) {
                const std::uint32_t node = global(item(i));
                float load = 0;
                probe = probe + moveAmongContacts(batch_.nodes.positions[node], batch_.contacts + node,
                                                  batch_.nodes.count, probe, gain, step, constants, velocity,
                                                  load);
                // One thread owns the node, so this sum has a fixed order. It is atomic only not to wait.
                if (load > 0 && patch_.owns(node))
                    atomicAdd(batch_.nodes.loads + node, load * constants.pace);
            } else {
                velocity = velocity + gain;
                add(probe, {probeMove(velocity.x, gain.x, constants.lookAhead),
                            probeMove(velocity.y, gain.y, constants.lookAhead),
                            probeMove(velocity.z, gain.z, constants.lookAhead)});
            }
        }
    }

    __device__ __forceinline__ void storeNodes() {
        std::uint32_t indices[Shape::kNodes];
#pragma unroll
        for (int i = 0; i < Shape::kNodes; ++i) indices[i] = global(min(item(i), nodeCount_ - 1));
        const std::uint32_t firstOwned = patch_.firstOwned;
        const std::uint32_t ownedCount = patch_.ownedCount;
#pragma unroll
        for (int i = 0; i < Shape::kNodes; ++i) {
            const std::uint32_t node = indices[i];
            if (item(i) >= nodeCount_ || node - firstOwned >= ownedCount) continue;
            const Vec3<Word> position =
                shared_.probe[item(i)] - probeLead(velocities_[i].value, batch_.constants.lookAhead);
            batch_.nextPositions[node] = {position, 0};
            batch_.nextVelocities[node] = velocities_[i];
            countLaps(static_cast<std::uint8_t>(quadrants_ >> (8 * i)), position, batch_.nodes.laps[node]);
            if (runsAway(velocities_[i].value, batch_.constants.steps)) reportFault(node);
        }
    }

    const DeviceBatch& batch_;
    const PatchData& data_;
    const Patch& patch_;
    Exchange<Shape>& shared_;
    const std::uint32_t nodeCount_;
    const std::uint32_t quadCount_;
    const std::uint32_t firstTile_;
    NodeVelocity velocities_[Shape::kNodes];
    std::uint64_t quadrants_ = 0;  // a byte for each node
    std::uint32_t inContact_ = 0;  // bit i: node i has contacts; bit 8 + i: it touches
};

template <class Shape, bool Colliders>
__global__ void __launch_bounds__(kThreads, 1) stepPatch(const DeviceBatch batch) {
    extern __shared__ Word sharedWords[];
    gpu::admitLaterKernels();
    PatchStepper<Shape, Colliders>(batch, *reinterpret_cast<Exchange<Shape>*>(sharedWords)).run();
}

template <class Shape>
void launch(gpu::Stream& stream, const DeviceBatch& batch) {
    const bool colliders = batch.contacts != nullptr;
    const std::size_t bytes =
        sizeof(Exchange<Shape>) + (colliders ? batch.patches.largest * sizeof(Vec3<float>) : 0);
    stream.launch("cloth::stepPatch", colliders ? stepPatch<Shape, true> : stepPatch<Shape, false>,
                  {batch.patches.count, kThreads, bytes, true}, batch);
}

template <class Shape>
std::uint64_t capacityWithin(std::uint64_t sharedBytes) {
    if (sharedBytes < sizeof(Exchange<Shape>)) return 0;
    return std::min<std::uint64_t>(Exchange<Shape>::kCapacity,
                                   (sharedBytes - sizeof(Exchange<Shape>)) / sizeof(Vec3<float>));
}

}  // namespace

std::uint32_t patchCapacity(std::uint64_t sharedBytes) {
    return static_cast<std::uint32_t>(
        std::max(capacityWithin<SmallPatches>(sharedBytes), capacityWithin<LargePatches>(sharedBytes)));
}

void stepPatches(gpu::Stream& stream, const DeviceBatch& batch) {
    if (batch.patches.largest <= Exchange<SmallPatches>::kCapacity) {
        launch<SmallPatches>(stream, batch);
    } else {
        launch<LargePatches>(stream, batch);
    }
}

}  // namespace weft::cloth
