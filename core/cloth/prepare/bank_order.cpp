#include "core/cloth/prepare/bank_order.hpp"

#include <algorithm>

namespace weft::cloth {
namespace {

constexpr std::size_t kBanks = 32;
constexpr std::size_t kWindow = 192;  // quads: a wider search mixes rings, so that fewer can be skipped

/// How many requests each bank has at each corner.
class WarpLoad {
public:
    /// Adds the quad unless a bank would then have more than `most` requests.
    bool tryAdd(const PatchQuad& quad, std::size_t most) {
        for (std::size_t corner = 0; corner < 4; ++corner) {
            if (requests_[corner][quad.stencil[corner] % kBanks] >= most) return false;
        }
        for (std::size_t corner = 0; corner < 4; ++corner) ++requests_[corner][quad.stencil[corner] % kBanks];
        return true;
    }

private:
    std::array<std::array<std::uint8_t, kBanks>, 4> requests_{};
};

}  // namespace

void orderByMemoryBanks(std::vector<PatchQuad>& quads) {
    for (std::size_t first = 0; first < quads.size(); first += kTileWidth) {
        const std::size_t full = std::min(first + kTileWidth, quads.size());
        const std::size_t horizon = std::min(first + kWindow, quads.size());
        WarpLoad load;
        std::size_t next = first;
        for (std::size_t most = 1; next < full; ++most) {
            for (std::size_t candidate = next; candidate < horizon && next < full; ++candidate) {
                if (!load.tryAdd(quads[candidate], most)) continue;
                const auto at = [&](std::size_t index) {
                    return quads.begin() + static_cast<std::ptrdiff_t>(index);
                };
                std::rotate(at(next++), at(candidate), at(candidate + 1));
            }
        }
    }
}

}  // namespace weft::cloth
