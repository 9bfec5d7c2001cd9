#pragma once

#include <cstdint>

#include "core/cloth/math/contact.hpp"
#include "core/cloth/math/patch.hpp"

namespace weft::cloth {

struct NodeInContact {
    std::uint32_t local;
    Vec3<Word> probe;  ///< after the step in progress, like `velocity`
    Vec3<float> velocity;
};

/// One thread's working copy of a patch. Each array but the last has four entries a node (x y z and a spare),
/// is aligned to 64 bytes, and has room for a whole number of 16 entries.
struct PatchScratch {
    Word* probe;
    Word* force;
    float* velocity;
    float* inverseMass;
    float* push;
    float* drag;
    NodeInContact* nodesInContact;
};

struct Batch {
    PatchData data;
    FlexTile* flex;  ///< null without damping
    StepConstants constants;
    const NodePosition* positions;
    const NodeVelocity* velocities;
    const Contact* contacts;  ///< [node][kMaxContacts]
    NodePosition* nextPositions;
    NodeVelocity* nextVelocities;
    NodeLaps* laps;
    float* loads;  ///< see NodeSample
};

constexpr std::uint32_t kNoFault = 0xFFFFFFFF;

/// Takes one patch through a batch. Returns the lowest node that ran away, or kNoFault.
using StepPatch = std::uint32_t (*)(const Batch& batch, const Patch& patch, const PatchScratch& scratch);

// step_patch.cpp is compiled once for each of these.
std::uint32_t stepPatchBaseline(const Batch& batch, const Patch& patch, const PatchScratch& scratch);
std::uint32_t stepPatchAvx2(const Batch& batch, const Patch& patch, const PatchScratch& scratch);
std::uint32_t stepPatchAvx512(const Batch& batch, const Patch& patch, const PatchScratch& scratch);

}  // namespace weft::cloth
