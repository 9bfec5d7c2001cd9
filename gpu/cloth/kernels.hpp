#pragma once

// The cloth's kernels as plain functions. All pointers are device memory.

#include "core/cloth/math/contact.hpp"
#include "core/cloth/math/measure.hpp"
#include "core/cloth/math/steering.hpp"
#include "gpu/runtime/stream.hpp"

namespace weft::cloth {

/// The batch in the high half and the node in the low, so that the least is the first.
using FaultCode = unsigned long long;
constexpr FaultCode kNoFaultCode = ~FaultCode{0};

struct DeviceNodes {
    NodePosition* positions;
    NodeVelocity* velocities;
    NodeLaps* laps;
    std::uint32_t count;
};

struct DevicePatches {
    PatchData data;
    std::uint32_t count;
    std::uint32_t largest;  ///< in nodes
};

struct DeviceBatch {
    DevicePatches patches;
    DeviceNodes nodes;
    NodePosition* nextPositions;
    NodeVelocity* nextVelocities;
    const Contact* contacts;  ///< [kMaxContacts][node], or null without colliders
    FlexTile* flex;           ///< null without damping
    FaultCode* fault;
    StepConstants constants;
    std::uint32_t index;  ///< within its Drive
};

/// The most nodes that stepPatches can hold in a block with so much shared memory.
std::uint32_t patchCapacity(std::uint64_t sharedBytes);

void stepPatches(gpu::Stream& stream, const DeviceBatch& batch);

void movePins(gpu::Stream& stream, const DeviceNodes& nodes, const MovingPin* pins, std::uint64_t count,
              const PinPose* poses, int steps);
void pullHeldNode(gpu::Stream& stream, const DeviceNodes& nodes, const Hand* hand,
                  const StepConstants& constants);
void findAllContacts(gpu::Stream& stream, const DeviceNodes& nodes, const NodeSides* sides,
                     const ColliderPose* colliders, std::uint32_t colliderCount,
                     const StepConstants& constants, Contact* contacts);

/// `before` is where the last batch began. Fills `samples` for each node and `totals` for each patch.
void measurePatches(gpu::Stream& stream, const DevicePatches& patches, const DeviceNodes& nodes,
                    const NodePosition* before, const float* mass, float lag, NodeSample* samples,
                    Totals* totals);

}  // namespace weft::cloth
