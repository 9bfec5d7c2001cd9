#include "core/cloth/cpu/cpu_contact.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/cloth/contact/resolve.hpp"

namespace weft::cloth {
namespace {

constexpr std::uint32_t kMostCrews = 64;

class CpuCrew {
public:
    CpuCrew(std::uint32_t index, std::uint32_t crews) : index_(index), crews_(crews) {}

    [[nodiscard]] std::uint32_t index() const { return index_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }

    /// Crews take turns in runs of items, which evens out their sections.
    template <class Body>
    void forEach(std::uint32_t count, const Body& body) const {
        const std::uint32_t run = std::clamp(count / (2 * crews_), 1U, 64U);
        for (std::uint32_t first = index_ * run; first < count; first += crews_ * run) {
            for (std::uint32_t item = first; item < std::min(first + run, count); ++item) body(item);
        }
    }

    template <class Fetch, class Body>
    void forEachIn(const ListExtent& list, std::uint32_t ways, const Fetch& fetch, const Body& body) const {
        const std::uint32_t first = index_ * list.room;
        const std::uint32_t end = first + list.lengths[index_].of[list.which];
        for (std::uint32_t place = first; place < end; ++place) {
            for (std::uint32_t way = 0; way < ways; ++way) body(fetch(place), place, way);
        }
    }

    template <class Body>
    void forEachOwn(int which, const Body& body) const {
        for (std::uint32_t index = 0; index < tally_.longest.of[which]; ++index) body(index);
    }

    std::uint32_t append(int which, std::uint32_t count) {
        return std::exchange(tally_.longest.of[which], tally_.longest.of[which] + count);
    }

    void raise(std::uint32_t flags) { tally_.flags |= flags; }

private:
    std::uint32_t index_;
    std::uint32_t crews_;
    Tally tally_{};
};

struct CpuTeam {
    using Crew = CpuCrew;

    static constexpr std::uint32_t kWidestTop = 256;

    std::uint32_t crews;

    template <class Job>
    Tally work(float effort, Lengths* lengths, const Job& job) const {
        constexpr float kWorthSharing = 15000;  // ns
        std::array<Tally, kMostCrews> tallies;
        const auto runCrew = [&](std::uint32_t index) {
            Crew crew(index, crews);
            job(crew);
            tallies[index] = crew.tally();
        };
        if (effort > kWorthSharing) {
            tbb::parallel_for(0U, crews, runCrew);
        } else {
            for (std::uint32_t index = 0; index < crews; ++index) runCrew(index);
        }
        Tally total{};
        for (std::uint32_t index = 0; index < crews; ++index) {
            const Lengths& mine = tallies[index].longest;
            if (lengths != nullptr) lengths[index] = mine;
            total = {{{std::max(total.longest.of[0], mine.of[0]), std::max(total.longest.of[1], mine.of[1])}},
                     total.flags | tallies[index].flags};
        }
        return total;
    }

    template <class Job>
    void finish(float effort, const Job& job) const {
        work(effort, nullptr, job);
    }
};

template <PairKind Kind>
void keepOverlaps(const ContactArrays& arrays, std::vector<NearPair>& overlaps) {
    constexpr int kKind = static_cast<int>(Kind);
    const auto keep = [&](const NodeSet& nodes, std::uint32_t place, std::uint32_t) {
        const Nearest nearest = nearestOf<Kind>(pathOf(nodes, arrays.paths).start);
        if (nearest.distance >= arrays.notes[kKind][place].gap) return;
        overlaps.push_back({nodes, Kind, nearest.distance, std::max(0.0F, nearest.weights[1])});
    };
    for (std::uint32_t crew = 0; crew < arrays.crews; ++crew) {
        CpuCrew(crew, arrays.crews)
            .forEachIn({arrays.pairLengths, kKind, 0, arrays.room.pairs[kKind]}, 1,
                       entryOf(arrays.pairs[kKind]), keep);
    }
}

}  // namespace

CpuContactStore makeCpuContactStore(const ContactModel& model) {
    // The number of cores has no say, so that it cannot change the result. A power of two is shared out
    // evenly among the usual numbers.
    return {model, std::min(std::bit_ceil(model.constants.clothCells / 256), kMostCrews), HostMemory{}};
}

void resolveOnCpu(const ContactBatch& batch, ContactProgress& progress) {
    CpuTeam team{batch.arrays.crews};
    ContactResolver(team, batch, progress).run();
}

std::vector<NearPair> findOverlaps(const ContactModel& model) {
    CpuContactStore store = makeCpuContactStore(model);
    ContactBatch batch{store.constants, store.arrays()};
    CpuTeam team{batch.arrays.crews};
    ContactProgress progress{};
    while (!PairSearch(team, batch, progress).run()) {
        store.grow(progress.needed);
        batch.arrays = store.arrays();
    }
    std::vector<NearPair> overlaps;
    keepOverlaps<PairKind::VertexTriangle>(batch.arrays, overlaps);
    keepOverlaps<PairKind::EdgeEdge>(batch.arrays, overlaps);
    return overlaps;
}

}  // namespace weft::cloth
