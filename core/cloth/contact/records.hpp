#pragma once

// The data of contact between triangles; docs/contact.md explains the method. Lengths are floats in a *unit*
// near the thinnest cloth's thickness, and places are integers in *grains*, modulo 2^32. Cloth nodes come
// first, in the Model's order, then those of moving colliders, then those of fixed ones; so do cells.

#include "core/cloth/contact/four.hpp"
#include "core/cloth/contact/team.hpp"
#include "core/cloth/math/contact.hpp"

namespace weft::cloth {

constexpr float kGrain = 1.0F / 65536;  ///< in units
/// No pair counts as apart by less. It covers the rounding of places, and of floats on the longest edge.
constexpr float kLeastClearance = 1.0F / 1024;
constexpr float kUnlimited = 1e30F;

/// A GPU then reads 16 bytes at a time, even if only some members are used.
template <class T>
WEFT_MATH T loadWhole(const T& record) {
#ifdef __CUDA_ARCH__
    if constexpr (alignof(T) < 16) {
        return record;
    } else {
        uint4 parts[sizeof(T) / 16];
        WEFT_UNROLL
        for (unsigned i = 0; i < sizeof(T) / 16; ++i) parts[i] = reinterpret_cast<const uint4*>(&record)[i];
        T copy;
        memcpy(&copy, parts, sizeof copy);
        return copy;
    }
#else
    return record;
#endif
}

/// The same for a record that does not change meanwhile. A CPU would stall on the parts of a fresh copy.
template <class T>
WEFT_MATH decltype(auto) viewWhole(const T& record) {
#ifdef __CUDA_ARCH__
    return loadWhole(record);
#else
    return record;
#endif
}

/// The same for 16 bytes of a long list, which then evict nothing else from a GPU's cache.
template <class T>
WEFT_MATH T loadOnce(const T& record) {
#ifdef __CUDA_ARCH__
    static_assert(sizeof(T) == 16);
    const uint4 bits = __ldcs(reinterpret_cast<const uint4*>(&record));
    T copy;
    memcpy(&copy, &bits, sizeof copy);
    return copy;
#else
    return record;
#endif
}

/// What a crew fetches from a plain list.
template <class T>
WEFT_MATH auto entryOf(const T* entries) {
    return [entries](std::uint32_t place) { return loadWhole(entries[place]); };
}

/// Where a node starts a batch, and its straight way through it.
struct alignas(16) NodePath {
    Vec3<Word> place;
    float allowance;  ///< no pair of this node is pushed farther apart
    Vec3<float> move;
    float unused;
};

struct alignas(16) NodeTraits {
    static constexpr std::uint32_t kSewn = 1;
    static constexpr std::uint32_t kTangled = 2;  ///< a pair with such a node on each side is ignored

    float mobility;   ///< in proportion to the inverse mass; 0 for pins and colliders
    float allowance;  ///< at time 0; see ContactConstants::growth
    std::uint32_t piece;
    std::uint32_t flags;
};

/// See NodePath::place and ContactArrays::whereabouts.
struct RestPlace {
    Vec3<Word> place;
    Vec3<float> whereabouts;
};

/// A connected piece of cloth, or a collider.
struct Piece {
    float halfThickness;
    float friction;
};

/// The straight line on which the last search expected a node.
struct alignas(16) Forecast {
    Vec3<Word> from;
    Vec3<float> perBatch;
};

/// What the contacts of one round leave with a node. All are integers, so the order of threads cannot matter.
struct alignas(16) NodeSums {
    static constexpr float kWeightScale = 65536;

    /// In quanta, two to an atomic addition: the shift's x and y, then its z and the load along the normals.
    unsigned long long pairs[2];
    Word weight;  ///< of its pushes, each times its claim
    Word urgent;  ///< if not 0, the shift moves it as well as changing its velocity
    float mobility;
    Word zone;  ///< see zones.hpp
};

struct alignas(16) NodeSet {
    std::uint32_t node[4];
};

/// The first and the last node of a pair are on its two sides, so the lower of them is cloth.
WEFT_MATH std::uint32_t lowerEnd(const NodeSet& pair) {
    return pair.node[0] < pair.node[3] ? pair.node[0] : pair.node[3];
}

WEFT_MATH std::uint32_t higherEnd(const NodeSet& pair) {
    return pair.node[0] < pair.node[3] ? pair.node[3] : pair.node[0];
}

/// Two triangles, (0, 1, 2) and (0, 3, 2), or one. Each vertex and edge of a mesh belongs to one cell.
struct CellParts {
    static constexpr std::uint32_t kFirstEdge = 4;
    static constexpr std::uint32_t kFirstTriangle = 9;

    std::uint16_t owned;  ///< a bit for each of 4 corners, 5 edges and 2 triangles

    /// Edges are 0-1, 1-2, 0-2, 0-3 and 3-2.
    WEFT_MATH static std::uint32_t edgeStart(std::uint32_t edge) { return 0x30010U >> (4 * edge) & 3U; }
    WEFT_MATH static std::uint32_t edgeEnd(std::uint32_t edge) { return 0x23221U >> (4 * edge) & 3U; }
    /// A bit for each end.
    WEFT_MATH static std::uint32_t edgeCorners(std::uint32_t edge) { return 0xC9563U >> (4 * edge) & 15U; }
};

/// Bounds at the start and the end of a forecast. In between, their blend holds the contents.
struct MovingBox {
    Vec3<Four> bounds;  ///< the low at the start and the end, then minus the high at the start and the end
};

struct alignas(8) IndexPair {
    std::uint32_t first, second;
};

/// The first node against the triangle of the others, or the edge of the first two against that of the rest.
enum class PairKind { VertexTriangle, EdgeEdge };

struct alignas(16) PairNotes {
    Vec3<float> normal;  ///< one that parted the pair lately, and so is tried first
    float gap;           ///< the distance that it keeps
};

/// A wish to move one point of the cloth relative to another.
struct alignas(16) Push {
    /// These join the pair's kind in `link`.
    static constexpr std::uint32_t kStitch = 2;
    static constexpr std::uint32_t kRescue = 4;

    NodeSet nodes;
    float weights[4];  ///< they sum to 1 on one side and to -1 on the other
    Vec3<float> normal;
    /// Along the normal: how far a stitch or a rescue moves the pair, and how fast any other should part.
    /// For the next batch, its lasting load.
    float depth;
    /// Across the normal: in this batch at first, and then, for the next batch, since the pair last slid. A
    /// stitch keeps its `give` in x.
    Vec3<float> slip;
    std::uint32_t link;  ///< at first the pair's kind; then 1 + the place of another push in its list, or 0
};

/// A node lends its mass to its pushes in proportion to this, so a loaded pair is not softened by idle ones,
/// and a pair that comes or goes changes nothing abruptly.
WEFT_MATH float claimOf(float depth) {
    return smaller(depth, 1.0F) + kLeastClearance / 8;
}

struct SolverStitch {
    NodeSet nodes;
    float share;
    float give;  ///< see ImpulseMaker; stitches share their nodes' mass only among themselves
    float startLength, endLength;
    float closingTime;  ///< s
};

/// Where a moving collider stands between two batches.
struct MeshPose {
    Vec3<double> rotation[3];  ///< rows
    Vec3<double> pivot;        ///< units, with the translation added
    double share;              ///< of the way between two shapes
    /// Added to a node's number, these give its places in ContactArrays::bodyShapes.
    std::int64_t from, to;
};

struct ContactConstants {
    std::uint32_t clothNodes, movingNodes;             ///< the second includes the first
    std::uint32_t clothCells, movingCells, cellCount;  ///< likewise
    std::uint32_t stitchCount;
    std::uint32_t pushLists;  ///< for each kind
    std::uint32_t firstBodyPiece, movingBodies;
    bool selfContact;
    int grainShift;  ///< a grain is 2^this quanta
    float unitsPerQuantum;
    Vec3<std::int64_t> origin;  ///< grains; boxes are measured from here
    float thickest;
    float longestEdge;            ///< of the cloth at rest
    float leastStray, mostStray;  ///< see ContactProgress::stray
    float growth;                 ///< of allowances, in a second
    float recovery;               ///< the most by which an overlap is undone in a batch of full length
    float gentleRecovery;         ///< the same for a pair without load
    float stitchPull;             ///< the most by which a stitch shortens in a round
};

enum class Halt : std::uint32_t { None, RanAway, NeedsRoom, NeedsShorterSteps };

/// Of one crew's sections.
struct ListSizes {
    std::uint32_t candidates;
    std::uint32_t pairs[2];  ///< [kind]
    std::uint32_t pushes;
};

/// What lasts from batch to batch, and what the batches of one Drive report.
struct ContactProgress {
    Lengths pairs;  ///< the longest section of each kind
    std::uint32_t age,
        window;            ///< batches since the last search, and how many it looked ahead; 0 asks for one
    float stray;           ///< how far a node may leave its forecast
    std::uint32_t parity;  ///< which of the two sets of pushes is written next
    std::uint32_t fixedBoxesKnown;

    Halt halt;
    std::uint32_t haltedBatch;
    ListSizes needed;
    std::uint32_t rounds, searches;
};

/// The batch in the high half and the node in the low, so that the least is the first.
using FaultCode = unsigned long long;
constexpr FaultCode kNoFaultCode = ~FaultCode{0};

WEFT_MATH FaultCode faultCode(std::uint32_t batch, std::uint32_t node) {
    return FaultCode{batch} << 32U | node;
}

/// What a back end keeps, on its device, about the Drive in progress.
struct DriveStatus {
    FaultCode runaway = kNoFaultCode;
    FaultCode crush = kNoFaultCode;
    ContactProgress contact{};
};

struct ContactArrays {
    const NodeSet* cells;
    const CellParts* cellParts;
    const Piece* pieces;
    const RestPlace* restPlaces;    ///< [cloth node]
    const Vec3<float>* bodyShapes;  ///< from each body's pivot
    const SolverStitch* stitches;
    NodeTraits* traits;
    NodePath* paths;
    Vec3<float>* whereabouts;  ///< [node] its place from the origin, without wrapping and less exact
    Forecast* forecasts;
    Vec3<float>* zoneMoves;     ///< [cloth node] its move before it joined a zone
    NodeSums* sums;             ///< [cloth node]
    std::uint8_t* rounds;       ///< [node] the round in which its pairs need another look
    MovingBox* boxes;           ///< the cells', then those of each level of groups
    IndexPair* candidates;      ///< [level % 2][crew][place] pairs of groups or cells
    Lengths* candidateLengths;  ///< [level % 2][crew]
    NodeSet* suspects[2];       ///< [kind][crew][place] pairs that are yet to be measured
    Lengths* suspectLengths;
    NodeSet* pairs[2];    ///< likewise
    PairNotes* notes[2];  ///< likewise
    Lengths* pairLengths;
    std::uint32_t* nearPairs;  ///< [crew][place] twice a pair's place, plus its kind
    Push* pushes;  ///< [set][crew][place]: those of round 0 by parity, then those of a later round
    Lengths* pushLengths;
    std::uint32_t* lastPush;  ///< [parity][list][kind] as Push::link
    std::uint32_t crews;
    ListSizes room;
};

WEFT_MATH Push* pushesOf(const ContactArrays& arrays, std::uint32_t parity, std::uint32_t round) {
    return arrays.pushes + (round == 0 ? parity : 2) * arrays.crews * arrays.room.pushes;
}

/// A batch that the cloth has taken without regard to pairs, and that contact now corrects.
struct ContactBatch {
    ContactConstants constants;
    ContactArrays arrays;
    const NodePosition* before;
    NodePosition* after;
    NodeVelocity* velocities;  ///< after, like `laps`
    NodeLaps* laps;
    const Contact* contacts;  ///< with planes and spheres, or null; `nodeStride` and `contactStride` apart
    std::uint32_t nodeStride, contactStride;
    float* loads;            ///< see NodeSample
    const MeshPose* bodies;  ///< [before, after][moving body]
    const float* time;       ///< s, at its end
    FaultCode* crush;
    StepConstants step;
    std::uint32_t index;  ///< within its Drive
    bool lastResort;  ///< steps cannot be shortened further, so a pair that cannot be kept apart is given up
};

}  // namespace weft::cloth
