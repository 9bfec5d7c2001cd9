// What happens to single nodes before a batch.

#include "gpu/cloth/kernels.hpp"
#include "gpu/runtime/kernel.cuh"

namespace weft::cloth {
namespace {

__device__ Vec3<std::int64_t> positionOf(const DeviceNodes& nodes, std::uint64_t node) {
    return widen(nodes.positions[node].low, nodes.laps[node]);
}

__device__ bool hasHalted(const DeviceNodes& nodes) {
    return nodes.status->contact.halt != Halt::None;
}

__global__ void movePin(std::uint64_t count, DeviceNodes nodes, const MovingPin* pins, const PinPose* poses,
                        int steps) {
    gpu::admitLaterKernels();
    gpu::awaitEarlierKernels();
    if (gpu::itemIndex() >= count || hasHalted(nodes)) return;
    const MovingPin pin = pins[gpu::itemIndex()];
    nodes.velocities[pin.node].value =
        pinVelocity(pin, poses[pin.motion], positionOf(nodes, pin.node), steps);
}

__global__ void pullNode(DeviceNodes nodes, const Hand* hand, StepConstants constants) {
    if (hasHalted(nodes)) return;
    NodeVelocity& velocity = nodes.velocities[hand->node];
    velocity = heldVelocity(*hand, positionOf(nodes, hand->node), velocity.value, constants);
}

__global__ void findNodeContacts(std::uint64_t count, DeviceNodes nodes, const NodeSides* sides,
                                 const ColliderPose* colliders, std::uint32_t colliderCount,
                                 StepConstants constants, Contact* contacts, std::uint32_t batch) {
    gpu::admitLaterKernels();
    gpu::awaitEarlierKernels();
    const std::uint64_t node = gpu::itemIndex();
    if (node >= count) return;
    const NodeVelocity velocity = nodes.velocities[node];
    const NodeSides mine = sides[node];
    if (hasHalted(nodes)) return;
    if (!prepareContacts(colliders, colliderCount, nodes.positions[node], nodes.laps[node], velocity, mine,
                         constants, contacts + node, count)) {
        lowerShared(nodes.status->crush, faultCode(batch, static_cast<std::uint32_t>(node)));
    }
}

__global__ void blowOnNode(std::uint64_t count, DeviceNodes nodes, const AirNode* air, const FarEdge* edges,
                           StepConstants constants) {
    gpu::admitLaterKernels();
    gpu::awaitEarlierKernels();
    const std::uint64_t node = gpu::itemIndex();
    if (node >= count) return;
    const NodeVelocity velocity = nodes.velocities[node];
    if (hasHalted(nodes) || velocity.inverseMass == 0) return;
    nodes.velocities[node].value = velocityInAir(static_cast<std::uint32_t>(node), air[node], edges,
                                                 nodes.positions, velocity.value, constants);
}

__global__ void scaleNodeStep(std::uint64_t count, DeviceNodes nodes, float factor) {
    const std::uint64_t node = gpu::itemIndex();
    if (node < count) nodes.velocities[node] = withStepsScaled(nodes.velocities[node], factor);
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
                     const StepConstants& constants, Contact* contacts, std::uint32_t batch) {
    stream.launchOver("cloth::findNodeContacts", findNodeContacts,
                      {colliderCount > 0 ? nodes.count : 0, true}, nodes, sides, colliders, colliderCount,
                      constants, contacts, batch);
}

void blowOnNodes(gpu::Stream& stream, const DeviceNodes& nodes, const AirNode* air, const FarEdge* edges,
                 const StepConstants& constants) {
    stream.launchOver("cloth::blowOnNode", blowOnNode, {nodes.count, true}, nodes, air, edges, constants);
}

void scaleNodeSteps(gpu::Stream& stream, const DeviceNodes& nodes, float factor) {
    stream.launchOver("cloth::scaleNodeStep", scaleNodeStep, {nodes.count}, nodes, factor);
}

}  // namespace weft::cloth
