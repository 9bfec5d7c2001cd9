// What happens to single nodes before a batch.

#include "gpu/cloth/kernels.hpp"
#include "gpu/runtime/kernel.cuh"

namespace weft::cloth {
namespace {

__device__ Vec3<std::int64_t> positionOf(const DeviceNodes& nodes, std::uint64_t node) {
    return widen(nodes.positions[node].low, nodes.laps[node]);
}

__global__ void movePin(std::uint64_t count, DeviceNodes nodes, const MovingPin* pins, const PinPose* poses,
                        int steps) {
    gpu::admitLaterKernels();
    gpu::awaitEarlierKernels();
    if (gpu::itemIndex() >= count) return;
    const MovingPin pin = pins[gpu::itemIndex()];
    nodes.velocities[pin.node].value =
        pinVelocity(pin, poses[pin.motion], positionOf(nodes, pin.node), steps);
}

__global__ void pullNode(DeviceNodes nodes, const Hand* hand, StepConstants constants) {
    NodeVelocity& velocity = nodes.velocities[hand->node];
    velocity = heldVelocity(*hand, positionOf(nodes, hand->node), velocity.value, constants);
}

__global__ void findNodeContacts(std::uint64_t count, DeviceNodes nodes, const NodeSides* sides,
                                 const ColliderPose* colliders, std::uint32_t colliderCount,
                                 StepConstants constants, Contact* contacts) {
    gpu::admitLaterKernels();
    gpu::awaitEarlierKernels();
    const std::uint64_t node = gpu::itemIndex();
    if (node >= count) return;
    const NodeVelocity velocity = nodes.velocities[node];
    if (velocity.inverseMass == 0) return;
    nodes.positions[node].contacts =
        findContacts(colliders, colliderCount, positionOf(nodes, node), velocity.value, sides[node],
                     constants, contacts + node, count);
}

}  // namespace

void movePins(gpu::Stream& stream, const DeviceNodes& nodes, const MovingPin* pins, std::uint64_t count,
              const PinPose* poses, int steps) {
    stream.launchOver("cloth::movePin", movePin, {count, true}, nodes, pins, poses, steps);
}

void pullHeldNode(gpu::Stream& stream, const DeviceNodes& nodes, const Hand* hand,
                  const StepConstants& constants) {
    stream.launch("cloth::pullNode", pullNode, {1, 1}, nodes, hand, constants);
}

void findAllContacts(gpu::Stream& stream, const DeviceNodes& nodes, const NodeSides* sides,
                     const ColliderPose* colliders, std::uint32_t colliderCount,
                     const StepConstants& constants, Contact* contacts) {
    stream.launchOver("cloth::findNodeContacts", findNodeContacts,
                      {colliderCount > 0 ? nodes.count : 0, true}, nodes, sides, colliders, colliderCount,
                      constants, contacts);
}

}  // namespace weft::cloth
