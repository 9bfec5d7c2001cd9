#pragma once

// The cloth's kernels as plain functions. All pointers are device memory.

#include "core/cloth/contact/records.hpp"
#include "core/cloth/contact/team.hpp"
#include "core/cloth/math/air.hpp"
#include "core/cloth/math/measure.hpp"
#include "core/cloth/math/steering.hpp"
#include "gpu/runtime/stream.hpp"

namespace weft::cloth {

struct DeviceNodes {
    NodePosition* positions;
    NodeVelocity* velocities;
    NodeLaps* laps;
    float* loads;  ///< see NodeSample
    std::uint32_t count;
    DriveStatus* status;  ///< once contact has halted, the rest of the Drive's kernels do nothing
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
                     const StepConstants& constants, Contact* contacts, std::uint32_t batch);
void blowOnNodes(gpu::Stream& stream, const DeviceNodes& nodes, const AirNode* air, const FarEdge* edges,
                 const StepConstants& constants);
void scaleNodeSteps(gpu::Stream& stream, const DeviceNodes& nodes, float factor);

/// Where the blocks of resolveContact meet. It starts as zeros.
struct TeamMeeting {
    Tally tallies[4];  ///< loops use them in turn, so that one can be cleared while another is read
    std::uint32_t turn;
    alignas(128) std::uint32_t arrivals;
};

void resolveContact(gpu::Stream& stream, const ContactBatch& batch, DriveStatus* status,
                    TeamMeeting* meeting);

/// `before` is where the last batch began. Fills `samples` for each node and `totals` for each patch.
void measurePatches(gpu::Stream& stream, const DevicePatches& patches, const DeviceNodes& nodes,
                    const NodePosition* before, const float* mass, Moment moment, NodeSample* samples,
                    Totals* totals);

}  // namespace weft::cloth
