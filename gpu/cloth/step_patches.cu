// A block takes one patch through a batch. Each thread keeps a few nodes and a few quads in registers; positions go
// to the quads, and forces come back as integer atomics, through shared memory.

#include <cstdlib>

#include "gpu/cloth/kernels.hpp"
#include "gpu/runtime/kernel.cuh"

namespace weft::cloth {
namespace {

/// A stride of three words keeps nodes that differ modulo 32 in different banks.
template <int Capacity>
struct Exchange {
    Vec3<Word> probe[Capacity];
    Vec3<Word> force[Capacity];

    __device__ void addForce(std::uint32_t node, const Vec3<Word>& value) {
        atomicAdd(&force[node].x, value.x);
        atomicAdd(&force[node].y, value.y);
        atomicAdd(&force[node].z, value.z);
    }

    __device__ Vec3<Word> takeForce(std::uint32_t node) {
        const Vec3<Word> sum = force[node];
        force[node] = {};
        return sum;
    }
};

struct Node {
    Vec3<Word> position;
    Vec3<float> velocity;
    float inverseMass;
    // Only with colliders:
    Vec3<float> push;
    std::uint32_t contacts;
};

struct Quad {
    NodeQuartet corners;
    MembraneRest<float> rest[2];
};

struct LoadConstant {
    WEFT_MATH float operator()(const float* address) const {
#ifdef __CUDA_ARCH__
        return __ldg(address);
#else
        return *address;
#endif
    }
};

struct StoreFloat {
    WEFT_MATH void operator()(float value, float* address) const { *address = value; }
};

__device__ NodeQuartet loadQuartet(const NodeQuartet* address) {
    const ushort4 nodes = __ldg(reinterpret_cast<const ushort4*>(address));
    return {{nodes.x, nodes.y, nodes.z, nodes.w}};
}

__device__ void reportFault(const DeviceBatch& batch, std::uint32_t node) {
    atomicMin(batch.fault, FaultCode{batch.index} << 32U | node);
}

__device__ Vec3<Word> probeOf(const Node& node, float lookAhead) {
    return node.position + roundToWords(node.velocity * lookAhead);
}

template <class Tile>
__device__ void prefetchTiles(const Tile* first, std::uint32_t quads) {
    const std::uint32_t bytes = (quads + kTileWidth - 1) / kTileWidth * sizeof(Tile);
    for (std::uint32_t offset = threadIdx.x * 128; offset < bytes; offset += blockDim.x * 128) {
        asm volatile("prefetch.global.L2 [%0];" ::"l"(reinterpret_cast<const char*>(first) + offset));
    }
}

template <bool Curved, bool Damped, int Capacity>
__device__ void addBendingForces(const DeviceBatch& batch, const Patch& patch, Exchange<Capacity>& exchange) {
    const PatchData& data = batch.patches.data;
    const std::uint32_t firstTile = patch.firstTile;
    const std::uint32_t quadCount = patch.quadCount;
#pragma unroll 1
    for (std::uint32_t quad = threadIdx.x; quad < quadCount; quad += blockDim.x) {
        const std::uint32_t tile = firstTile + quad / kTileWidth;
        const std::uint32_t lane = threadIdx.x % kTileWidth;
        const NodeQuartet corners = loadQuartet(&data.membrane[tile].corners[lane]);
        const NodeQuartet wings = loadQuartet(&data.bending[tile].wings[lane]);
        Vec3<Word> stencil[kStencilSize];
        for (int i = 0; i < 4; ++i) {
            stencil[i] = exchange.probe[corners.node[i]];
            stencil[4 + i] = exchange.probe[wings.node[i]];
        }
        Vec3<Word> forces[kStencilSize];
        const float span = quadBendingForces<Curved>(data, tile, lane, Damped ? batch.flex : nullptr,
                                                     Damped ? patch.dampingRatio : 0, stencil, forces, LoadConstant{},
                                                     StoreFloat{});
        for (int i = 0; i < 4; ++i) {
            exchange.addForce(corners.node[i], forces[i]);
            exchange.addForce(wings.node[i], forces[4 + i]);
        }
        if (span > kLongestSpan) reportFault(batch, globalNode(patch, data.haloNodes, corners.node[0]));
    }
}

template <int Capacity>
__device__ void addMembraneForces(const Elasticity& moduli, const Quad& quad, Exchange<Capacity>& exchange) {
    Vec3<Word> corners[4];
    for (int i = 0; i < 4; ++i) corners[i] = exchange.probe[quad.corners.node[i]];
    Vec3<Word> forces[4];
    quadMembraneForces(moduli, quad.rest, corners, forces);
    for (int i = 0; i < 4; ++i) exchange.addForce(quad.corners.node[i], forces[i]);
}

template <bool Colliders>
__device__ void moveNode(const DeviceBatch& batch, const Patch& patch, std::uint32_t local, int step,
                         const Vec3<Word>& force, Node& node) {
    const StepConstants& constants = batch.constants;
    if (node.inverseMass > 0) {
        const Vec3<float> push = Colliders ? node.push : constants.gravity;
        node.velocity = {accelerated(node.velocity.x, force.x, node.inverseMass, push.x, constants.drag),
                         accelerated(node.velocity.y, force.y, node.inverseMass, push.y, constants.drag),
                         accelerated(node.velocity.z, force.z, node.inverseMass, push.z, constants.drag)};
    }
    Vec3<float> way = node.velocity;
    if (Colliders && node.contacts != 0) {
        const std::uint32_t index = globalNode(patch, batch.patches.data.haloNodes, local);
        const Vec3<float> travelled = toReals(node.position - batch.nodes.positions[index].low);
        Vec3<float> shift{};
#pragma unroll 1
        for (std::uint32_t c = 0; c < (node.contacts & kContactCountMask); ++c) {
            const Contact contact = batch.contacts[c * batch.nodes.count + index];
            respectContact(contact, travelled, step, constants, node.velocity, shift);
        }
        way = node.velocity + shift;
    }
    node.position = node.position + roundToWords(way);
}

template <int Threads, int Items, int Blocks, bool Colliders>
__global__ void __launch_bounds__(Threads, Blocks) stepPatch(const __grid_constant__ DeviceBatch batch, int tune) {
    constexpr int kCapacity = Threads * Items;
    extern __shared__ Word sharedWords[];
    auto& exchange = *reinterpret_cast<Exchange<kCapacity>*>(sharedWords);
    __shared__ Patch patch;
    const PatchData& data = batch.patches.data;
    const StepConstants& constants = batch.constants;
    const auto itemOf = [](int i) { return threadIdx.x + i * Threads; };

    gpu::admitLaterKernels();
    if (threadIdx.x < sizeof(Patch) / 4) {
        reinterpret_cast<Word*>(&patch)[threadIdx.x] = reinterpret_cast<const Word*>(&data.patches[blockIdx.x])[threadIdx.x];
    }
    __syncthreads();
    if (tune & 1) prefetchTiles(data.bending + patch.firstTile, patch.quadCount);
    if (tune & 2) prefetchTiles(data.membrane + patch.firstTile, patch.quadCount);
    std::uint32_t indices[Items];
#pragma unroll
    for (int i = 0; i < Items; ++i) {
        indices[i] = itemOf(i) < patch.nodeCount ? globalNode(patch, data.haloNodes, itemOf(i)) : patch.firstOwned;
        exchange.force[itemOf(i)] = {};
    }
    gpu::awaitEarlierKernels();

    Node nodes[Items];
#pragma unroll
    for (int i = 0; i < Items; ++i) {
        const NodePosition position = batch.nodes.positions[indices[i]];
        const NodeVelocity velocity = batch.nodes.velocities[indices[i]];
        nodes[i] = {position.low, velocity.value, velocity.inverseMass, constants.gravity, position.contacts};
    }
#pragma unroll
    for (int i = 0; i < Items; ++i) exchange.probe[itemOf(i)] = probeOf(nodes[i], constants.lookAhead);
    __syncthreads();

    // The bending impulse stays in the sums, and joins the first step's membrane forces.
    if (patch.dampingRatio > 0) {
        patch.curved ? addBendingForces<true, true>(batch, patch, exchange)
                     : addBendingForces<false, true>(batch, patch, exchange);
    } else {
        patch.curved ? addBendingForces<true, false>(batch, patch, exchange)
                     : addBendingForces<false, false>(batch, patch, exchange);
    }

    Quad quads[Items];
#pragma unroll
    for (int i = 0; i < Items; ++i) {
        if (itemOf(i) >= patch.quadEnd[constants.steps - 1]) continue;
        const MembraneTile& tile = data.membrane[patch.firstTile + itemOf(i) / kTileWidth];
        const std::uint32_t lane = threadIdx.x % kTileWidth;
        quads[i] = {loadQuartet(&tile.corners[lane]),
                    {loadRest(tile, 0, lane, LoadConstant{}), loadRest(tile, 1, lane, LoadConstant{})}};
    }
    if (tune & 4) {
        const Patch& next = data.patches[(blockIdx.x + batch.concurrent * Blocks < gridDim.x) ? blockIdx.x + batch.concurrent * Blocks : blockIdx.x % (batch.concurrent * Blocks)];
        prefetchTiles(data.bending + next.firstTile, next.quadCount);
    }

    if constexpr (Colliders) {
        // A node that rests on a collider takes the impulse evenly over the batch: all at once, it would creep.
        __syncthreads();
#pragma unroll
        for (int i = 0; i < Items; ++i) {
            if ((nodes[i].contacts & kTouching) == 0) continue;
            const float share = nodes[i].inverseMass / static_cast<float>(constants.steps);
            nodes[i].push = nodes[i].push + toReals(exchange.takeForce(itemOf(i))) * share;
        }
        __syncthreads();
    }

    const Elasticity moduli = patch.moduli;
#pragma unroll 1
    for (int step = 0; step < constants.steps; ++step) {
        const int ring = constants.steps - 1 - step;
        const std::uint32_t quadEnd = patch.quadEnd[ring];
        const std::uint32_t nodeEnd = patch.nodeEnd[ring];
#pragma unroll
        for (int i = 0; i < Items; ++i) {
            if (itemOf(i) < quadEnd) addMembraneForces(moduli, quads[i], exchange);
        }
        __syncthreads();
#pragma unroll
        for (int i = 0; i < Items; ++i) {
            if (itemOf(i) >= nodeEnd) continue;
            moveNode<Colliders>(batch, patch, itemOf(i), step, exchange.takeForce(itemOf(i)), nodes[i]);
            exchange.probe[itemOf(i)] = probeOf(nodes[i], constants.lookAhead);
        }
        if (ring > 0) __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < Items; ++i) {
        if (itemOf(i) >= patch.nodeEnd[0]) continue;
        const std::uint32_t index = patch.firstOwned + itemOf(i);
        batch.nextPositions[index] = {nodes[i].position, 0};
        batch.nextVelocities[index] = {nodes[i].velocity, nodes[i].inverseMass};
        countLaps(batch.nodes.positions[index].low, nodes[i].position, batch.nodes.laps[index]);
        if (runsAway(nodes[i].velocity, constants.steps)) reportFault(batch, index);
    }
}

int knob(const char* name, int fallback) {
    const char* text = std::getenv(name);
    return text ? std::atoi(text) : fallback;
}

template <int Threads, int Items, int Blocks>
void launch(gpu::Stream& stream, const DeviceBatch& batch) {
    const gpu::LaunchShape shape{batch.patches.count, Threads, sizeof(Exchange<Threads * Items>), knob("EARLY", 1) != 0};
    stream.launch("cloth::stepPatch",
                  batch.contacts != nullptr ? stepPatch<Threads, Items, Blocks, true> : stepPatch<Threads, Items, Blocks, false>,
                  shape, batch, knob("TUNE", 2));
}

}  // namespace

std::uint32_t patchCapacity() {
    const std::uint32_t capacities[] = {2048, 1536, 1024, 1024, 2304, 2048, 3072};
    return capacities[knob("SHAPE", 0)];
}

void stepPatches(gpu::Stream& stream, const DeviceBatch& batch) {
    switch (knob("SHAPE", 0)) {
        case 0: return launch<512, 4, 1>(stream, batch);
        case 1: return launch<768, 2, 1>(stream, batch);
        case 2: return launch<1024, 1, 1>(stream, batch);
        case 3: return launch<256, 4, 2>(stream, batch);
        case 4: return launch<384, 6, 1>(stream, batch);
        case 5: return launch<1024, 2, 1>(stream, batch);
        case 6: return launch<512, 6, 1>(stream, batch);
    }
}

}  // namespace weft::cloth
