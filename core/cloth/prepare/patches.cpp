#include "core/cloth/prepare/patches.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/cloth/prepare/bank_order.hpp"
#include "core/cloth/prepare/partition.hpp"

namespace weft::cloth {
namespace {

using Group = std::span<std::uint32_t>;

/// Grows halos. It keeps scratch space the size of the mesh, so each thread has one.
class HaloGrower {
public:
    HaloGrower(const Geometry& geometry, std::uint32_t steps, std::uint32_t capacity)
        : geometry_(geometry),
          steps_(steps),
          capacity_(capacity),
          local_(geometry.rest.size(), kNone),
          quadSeen_(geometry.quads.size()) {}

    /// Nothing if the patch would exceed the capacity.
    std::optional<PatchContents> grow(Group owned) {
        PatchContents patch{{owned.begin(), owned.end()}};
        for (const std::uint32_t node : owned) add(patch, node);
        std::size_t ringBegin = 0;
        for (std::uint32_t ring = 0; ring <= steps_ && fits(patch); ++ring) {
            const std::size_t ringEnd = patch.nodes.size();
            if (ring < steps_) movingCount_ = ringEnd;
            addRing(patch, ring, ringBegin, ringEnd);
            ringBegin = ringEnd;
        }
        for (PatchQuad& quad : patch.quads) numberStencil(patch, quad);
        if (fits(patch)) sortNodes(patch);

        for (const std::uint32_t node : patch.nodes) local_[node] = kNone;
        for (const std::uint32_t quad : seen_) quadSeen_[quad] = false;
        seen_.clear();
        return fits(patch) ? std::optional(std::move(patch)) : std::nullopt;
    }

private:
    [[nodiscard]] bool fits(const PatchContents& patch) const {
        return patch.nodes.size() <= capacity_ &&
               patch.quads.size() <= std::numeric_limits<std::uint16_t>::max();
    }

    std::uint32_t add(PatchContents& patch, std::uint32_t node) {
        if (local_[node] == kNone) {
            local_[node] = static_cast<std::uint32_t>(patch.nodes.size());
            patch.nodes.push_back(node);
        }
        return local_[node];
    }

    /// Whether the half bends a node whose first step must be right.
    [[nodiscard]] bool matters(const Quad& quad, std::size_t half) const {
        return std::ranges::any_of(Quad::kHalves[half], [&](std::size_t place) {
            return local_[quad.stencil[place]] < movingCount_;
        });
    }

    /// Adds the quads that touch a ring, and their corners as the next ring. The last ring's quads only bend.
    void addRing(PatchContents& patch, std::uint32_t ring, std::size_t begin, std::size_t end) {
        const std::size_t firstNew = seen_.size();
        for (std::size_t index = begin; index < end; ++index) {
            for (const std::uint32_t quad : geometry_.quadsAt.at(patch.nodes[index])) {
                if (!quadSeen_[quad]) seen_.push_back(quad);
                quadSeen_[quad] = true;
            }
        }
        const std::span<std::uint32_t> added = std::span(seen_).subspan(firstNew);
        std::ranges::sort(added);
        for (const std::uint32_t index : added) {
            const Quad& quad = geometry_.quads[index];
            if (ring == steps_ && !matters(quad, 0) && !matters(quad, 1)) continue;
            patch.quads.push_back({index, ring});
            for (std::size_t corner = 0; corner < 4; ++corner) add(patch, quad.stencil[corner]);
        }
    }

    /// A half that does not matter gets corner 0 for its wings: its forces reach only the outermost nodes.
    void numberStencil(PatchContents& patch, PatchQuad& entry) {
        const Quad& quad = geometry_.quads[entry.quad];
        for (std::size_t place = 0; place < quad.stencil.size(); ++place) {
            const bool needed = place < 4 || entry.ring < steps_ || matters(quad, (place - 4) / 2);
            entry.stencil[place] = static_cast<std::uint16_t>(add(patch, quad.stencil[needed ? place : 0]));
        }
    }

    /// In the mesh's own order, the corners of neighbouring quads tend to lie at equal strides.
    void sortNodes(PatchContents& patch) {
        const std::vector<std::uint32_t> found = patch.nodes;
        std::ranges::sort(patch.nodes);
        for (std::uint32_t local = 0; local < patch.nodes.size(); ++local) local_[patch.nodes[local]] = local;
        for (PatchQuad& quad : patch.quads) {
            for (std::uint16_t& node : quad.stencil) node = static_cast<std::uint16_t>(local_[found[node]]);
        }
    }

    const Geometry& geometry_;
    std::size_t movingCount_ = 0;
    std::uint32_t steps_;
    std::uint32_t capacity_;
    std::vector<std::uint32_t> local_;
    std::vector<bool> quadSeen_;
    std::vector<std::uint32_t> seen_;
};

class Cutter {
public:
    Cutter(const Geometry& geometry, int steps, const PatchLimits& limits)
        : geometry_(geometry),
          nodes_(geometry.rest.size()),
          growers_([&geometry, steps, limits] { return HaloGrower(geometry, steps, limits.capacity); }) {
        std::iota(nodes_.begin(), nodes_.end(), 0);
    }

    /// About `count` groups, shared among the cloths by size.
    std::vector<Group> groups(std::size_t count) {
        std::vector<Group> all;
        for (const ClothRanges& cloth : geometry_.cloths) {
            const Group nodes = Group(nodes_).subspan(cloth.nodes.begin, cloth.nodes.size());
            const auto some = partition(nodes, count * nodes.size() / nodes_.size(), geometry_.unplaced);
            all.insert(all.end(), some.begin(), some.end());
        }
        return all;
    }

    /// Appends the patches that fit, and returns the groups that do not.
    std::vector<Group> grow(const std::vector<Group>& groups, std::vector<PatchContents>& patches) {
        std::vector<std::optional<PatchContents>> grown(groups.size());
        tbb::parallel_for(std::size_t{0}, groups.size(),
                          [&](std::size_t index) { grown[index] = growers_.local().grow(groups[index]); });
        std::vector<Group> tooLarge;
        for (std::size_t index = 0; index < groups.size(); ++index) {
            if (auto& patch = grown[index]) {
                patches.push_back(std::move(*patch));
            } else {
                tooLarge.push_back(groups[index]);
            }
        }
        return tooLarge;
    }

private:
    const Geometry& geometry_;
    std::vector<std::uint32_t> nodes_;
    tbb::enumerable_thread_specific<HaloGrower> growers_;
};

/// Whole rounds of the device, with patches as large as would fit if they were square.
std::size_t firstGuess(const Geometry& geometry, int steps, const PatchLimits& limits) {
    const double side = std::max(1.0, std::sqrt(limits.capacity) - 2 * (steps + 1));
    const auto work = static_cast<double>(geometry.rest.size());
    const auto needed = static_cast<std::size_t>(std::ceil(work / (side * side)));
    if (needed > limits.concurrent)
        return (needed + limits.concurrent - 1) / limits.concurrent * limits.concurrent;
    return std::clamp<std::size_t>(geometry.rest.size() / limits.smallest, needed, limits.concurrent);
}

void orderQuads(const Geometry& geometry, QuadOrder order, PatchContents& patch) {
    if (order == QuadOrder::MemoryBanks) {
        orderByMemoryBanks(patch.quads);
        return;
    }
    std::ranges::stable_sort(patch.quads, {}, [&](const PatchQuad& quad) {
        return std::pair(quad.ring, geometry.sets[quad.quad]);
    });
}

}  // namespace

std::optional<std::vector<PatchContents>> cutIntoPatches(const Geometry& geometry, int steps,
                                                         const PatchLimits& limits) {
    Cutter cutter(geometry, steps, limits);
    std::vector<PatchContents> patches;
    const std::size_t count = firstGuess(geometry, steps, limits);
    std::vector<Group> tooLarge = cutter.grow(cutter.groups(count), patches);
    if (!tooLarge.empty() && count >= limits.concurrent) {
        // Splitting even a few would cost the device another round, which smaller patches all over put to
        // use.
        patches.clear();
        tooLarge = cutter.grow(cutter.groups(count + limits.concurrent), patches);
    }
    while (!tooLarge.empty()) {
        std::vector<Group> halves;
        for (const Group group : tooLarge) {
            // With several steps, crumbs of patches are all halo: a shorter batch is the better remedy.
            if (group.size() <= (steps == 1 ? 1U : 16U)) return std::nullopt;
            for (const Group half : partition(group, 2, geometry.unplaced)) halves.push_back(half);
        }
        tooLarge = cutter.grow(halves, patches);
    }
    tbb::parallel_for(std::size_t{0}, patches.size(),
                      [&](std::size_t index) { orderQuads(geometry, limits.order, patches[index]); });
    return patches;
}

}  // namespace weft::cloth
