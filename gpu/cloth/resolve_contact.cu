// One kernel resolves a batch's contact. How many loops that takes is known only on the device, so its blocks
// stay resident and meet at a barrier after each.

#include <algorithm>

#include "core/cloth/contact/resolve.hpp"
#include "gpu/cloth/kernels.hpp"
#include "gpu/runtime/kernel.cuh"

namespace weft::cloth {
namespace {

constexpr std::uint32_t kThreads = 768;  // on an H100, 512 and 1024 were both a little slower
constexpr std::uint32_t kWarp = 32;

class BlockCrew {
public:
    __device__ explicit BlockCrew(Tally& tally) : tally_(tally) {}

    __device__ static std::uint32_t index() { return blockIdx.x; }

    /// Warps take turns among the blocks, so that a short loop still uses every multiprocessor.
    template <class Body>
    WEFT_TEAM void forEach(std::uint32_t count, const Body& body) const {
        const std::uint32_t first =
            (threadIdx.x / kWarp * gridDim.x + blockIdx.x) * kWarp + threadIdx.x % kWarp;
#pragma unroll 1
        for (std::uint32_t item = first; item < count; item += gridDim.x * kThreads) body(item);
    }

    /// Each row of a warp's width comes from another block's section, which evens out the work. An entry is
    /// fetched while the one before is used.
    template <class Fetch, class Body>
    WEFT_TEAM void forEachIn(const ListExtent& list, std::uint32_t ways, const Fetch& fetch,
                             const Body& body) const {
        constexpr std::uint32_t kNowhere = ~0U;
        const auto placeOf = [&](std::uint32_t item) {
            const std::uint32_t section = (blockIdx.x + item / kWarp) % gridDim.x;
            return item / ways < list.lengths[section].of[list.which] ? section * list.room + item / ways
                                                                      : kNowhere;
        };
        if (threadIdx.x >= list.longest * ways) return;
        std::uint32_t nextPlace = placeOf(threadIdx.x);
        auto next = fetch(nextPlace == kNowhere ? 0 : nextPlace);
#pragma unroll 1
        for (std::uint32_t item = threadIdx.x; item < list.longest * ways; item += kThreads) {
            const std::uint32_t place = nextPlace;
            const auto entry = next;
            nextPlace = placeOf(item + kThreads);
            if (nextPlace != kNowhere) next = fetch(nextPlace);
            if (place != kNowhere) body(entry, place, item % ways);
        }
    }

    template <class Body>
    WEFT_TEAM void forEachOwn(int which, const Body& body) const {
        __syncthreads();
        const std::uint32_t count = tally_.longest.of[which];
#pragma unroll 1
        for (std::uint32_t index = threadIdx.x; index < count; index += kThreads) body(index);
    }

    WEFT_TEAM std::uint32_t append(int which, std::uint32_t count) const {
        return atomicAdd(&tally_.longest.of[which], count);
    }

    WEFT_TEAM void raise(std::uint32_t flags) const {
        atomicOr(&tally_.flags, flags);
    }

private:
    Tally& tally_;
};

struct BlockTallies {
    Tally mine, total;
};

class GridTeam {
public:
    using Crew = BlockCrew;

    static constexpr std::uint32_t kWidestTop = 1100;

    __device__ GridTeam(TeamMeeting& meeting, BlockTallies& shared)
        : meeting_(meeting), shared_(shared), turn_(meeting.turn) {
        if (threadIdx.x == 0) shared_.mine = {};
        __syncthreads();
    }

    __device__ static bool isLeader() { return blockIdx.x == 0 && threadIdx.x == 0; }

    template <class Job>
    WEFT_TEAM Tally work(float effort, Lengths* lengths, const Job& job) {
        finish(effort, job);
        ++turn_;
        __syncthreads();
        if (threadIdx.x == 0) meet(lengths);
        __syncthreads();
        return shared_.total;
    }

    template <class Job>
    WEFT_TEAM void finish(float /*effort*/, const Job& job) {
        Crew crew(shared_.mine);
        job(crew);
    }

    /// After at least one meeting, so that every block has read the turn.
    __device__ void part() const {
        if (isLeader()) meeting_.turn = turn_;
    }

private:
    WEFT_TEAM void meet(Lengths* lengths) {
        const Tally mine = shared_.mine;
        shared_.mine = {};
        Tally& total = meeting_.tallies[turn_ % 4];
        if (blockIdx.x == 0) meeting_.tallies[(turn_ + 1) % 4] = {};
        if (lengths != nullptr) lengths[blockIdx.x] = mine.longest;
        for (int which = 0; which < 2; ++which) {
            if (mine.longest.of[which] != 0) atomicMax(&total.longest.of[which], mine.longest.of[which]);
        }
        if (mine.flags != 0) atomicOr(&total.flags, mine.flags);
        gpu::arriveAndWait(meeting_.arrivals, turn_ * gridDim.x);
        shared_.total = total;
    }

    TeamMeeting& meeting_;
    BlockTallies& shared_;
    std::uint32_t turn_;
};

__global__ void __launch_bounds__(kThreads, 1)
    resolveBatch(const ContactBatch batch, DriveStatus* status, TeamMeeting* meeting) {
    gpu::admitLaterKernels();
    gpu::awaitEarlierKernels();
    ContactProgress progress = status->contact;
    if (progress.halt != Halt::None || status->runaway != kNoFaultCode) return;
    __shared__ BlockTallies tallies;
    GridTeam team(*meeting, tallies);
    ContactResolver<GridTeam>(team, batch, progress).run();
    team.part();
    if (GridTeam::isLeader()) status->contact = progress;
}

}  // namespace

void resolveContact(gpu::Stream& stream, const ContactBatch& batch, DriveStatus* status,
                    TeamMeeting* meeting) {
    const std::uint64_t blocks = batch.arrays.crews;
    stream.launch("cloth::resolveBatch", resolveBatch,
                  {.blocks = blocks, .threads = kThreads, .startsEarly = true, .together = true}, batch,
                  status, meeting);
}

}  // namespace weft::cloth
