#include "core/cloth/prepare/seams.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/cloth/prepare/boundary.hpp"
#include "core/io/errors.hpp"
#include "core/mesh/geometry.hpp"

namespace weft::cloth {
namespace {

/// A run, with each node's share of the way along it.
struct MeasuredRun {
    MeasuredRun(BoundaryRun run, const Geometry& geometry)
        : nodes(std::move(run)), shares(distancesAlong(nodes, geometry)) {
        const double length = shares.back();
        for (double& share : shares) share /= length;
    }

    /// The edge that ends at `index`, and how far along it `share` is.
    [[nodiscard]] double within(std::size_t index, double share) const {
        return (share - shares[index - 1]) / (shares[index] - shares[index - 1]);
    }

    [[nodiscard]] double shorterEdgeAt(std::size_t index) const {
        const double before = index > 0 ? shares[index] - shares[index - 1] : 1;
        return index + 1 < shares.size() ? std::min(before, shares[index + 1] - shares[index]) : before;
    }

    [[nodiscard]] Point pointAt(double share, const Geometry& geometry) const {
        const std::size_t index = std::upper_bound(shares.begin(), shares.end() - 1, share) - shares.begin();
        Point point = geometry.rest[nodes[index - 1]];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            point[axis] = std::lerp(point[axis], geometry.rest[nodes[index]][axis], within(index, share));
        }
        return point;
    }

    BoundaryRun nodes;
    std::vector<double> shares;
};

void requireNoCommonEdge(const BoundaryRun& a, const BoundaryRun& b, const std::string& name) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t index = 1; index < a.size(); ++index) edges.insert(std::minmax(a[index - 1], a[index]));
    for (std::size_t index = 1; index < b.size(); ++index) {
        if (!edges.contains(std::minmax(b[index - 1], b[index]))) continue;
        throw BadInput(name +
                       ": from and to overlap, and an edge cannot be sewn to itself. Check their cloth, and "
                       "which way round they go.");
    }
}

/// Two runs of one loop close without a twist only like a zip: the ends that face each other along it meet.
/// Distances would mislead here, as on the two straight edges of a half-circle skirt.
std::optional<SeamDirection> directionAlongLoop(const BoundaryRun& a, const BoundaryRun& b,
                                                const Boundary& boundary) {
    if (a.front() == a.back() || b.front() == b.back()) return std::nullopt;
    if (a.front() == b.front()) return SeamDirection::Same;
    if (a.front() == b.back()) return SeamDirection::Opposite;
    for (const BoundaryRun& walk : boundary.walksFrom(a.front())) {
        if (walk[1] != a[1]) continue;
        for (const std::uint32_t node : walk) {
            if (node == b.back()) return SeamDirection::Same;
            if (node == b.front()) return SeamDirection::Opposite;
        }
    }
    return std::nullopt;
}

/// The direction with the shorter stitches at the start.
SeamDirection nearerDirection(const MeasuredRun& a, const MeasuredRun& b, const Geometry& geometry) {
    constexpr int kSamples = 64;
    constexpr double kLeastAgreement = 0.02;  // the cosine between two straight runs
    double agreement = 0;
    double spreadA = 0;
    double spreadB = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
        const double share = 0.5 * sample / kSamples;
        const Point chordA = geometry::minus(a.pointAt(1 - share, geometry), a.pointAt(share, geometry));
        const Point chordB = geometry::minus(b.pointAt(1 - share, geometry), b.pointAt(share, geometry));
        agreement += geometry::dot(chordA, chordB);
        spreadA += geometry::dot(chordA, chordA);
        spreadB += geometry::dot(chordB, chordB);
    }
    if (std::abs(agreement) < kLeastAgreement * std::sqrt(spreadA * spreadB)) return SeamDirection::Auto;
    return agreement > 0 ? SeamDirection::Same : SeamDirection::Opposite;
}

/// Collects stitches, each once, however many seams ask for it.
class Sewing {
public:
    /// Walks along both runs by their share of the length.
    void sew(const MeasuredRun& a, const MeasuredRun& b, double time) {
        constexpr double kMatch = 1e-3;  // of an edge
        for (std::size_t i = 0, j = 0; i < a.nodes.size() && j < b.nodes.size();) {
            const double lead = a.shares[i] - b.shares[j];
            if (std::abs(lead) <= kMatch * std::min(a.shorterEdgeAt(i), b.shorterEdgeAt(j))) {
                add({a.nodes[i], b.nodes[j], b.nodes[j], 0, time});
                ++i;
                ++j;
            } else if (lead < 0) {
                add({a.nodes[i], b.nodes[j - 1], b.nodes[j], b.within(j, a.shares[i]), time});
                ++i;
            } else {
                add({b.nodes[j], a.nodes[i - 1], a.nodes[i], a.within(i, b.shares[j]), time});
                ++j;
            }
        }
    }

    std::vector<Stitch> take() && { return std::move(stitches_); }

private:
    void add(const Stitch& stitch) {
        if (stitch.node == stitch.from || stitch.node == stitch.to) return;  // the tip of a dart
        if (stitch.from == stitch.to && made_.contains({stitch.from, stitch.node, stitch.node})) return;
        const auto [low, high] = std::minmax(stitch.from, stitch.to);
        if (made_.insert({stitch.node, low, high}).second) stitches_.push_back(stitch);
    }

    std::vector<Stitch> stitches_;
    std::set<std::array<std::uint32_t, 3>> made_;
};

SeamDirection chooseDirection(const SeamSetup& seam, const BoundaryRun& from, const BoundaryRun& to,
                              const Geometry& geometry, const Boundary& boundary, const Log& log) {
    if (seam.direction != SeamDirection::Auto) return seam.direction;
    if (const auto direction = directionAlongLoop(from, to, boundary)) return *direction;
    const SeamDirection nearer = nearerDirection({from, geometry}, {to, geometry}, geometry);
    if (nearer != SeamDirection::Auto) return nearer;
    log({Level::Warning, "cloth",
         seam.name + ": its runs start at right angles, so either direction may be meant; their first ends "
                     "are joined",
         "Set its direction to same or opposite."});
    return SeamDirection::Same;
}

}  // namespace

std::vector<Stitch> resolveSeams(const Geometry& geometry, const Setup& setup, const Log& log) {
    std::map<std::size_t, Boundary> boundaries;
    const auto runOf = [&](const RunSetup& run, const std::string& path) {
        if (run.cloth >= setup.cloths.size()) {
            throw BadInput(fmt::format("{}.cloth is {}, but the cloths are numbered 0 to {}", path, run.cloth,
                                       setup.cloths.size() - 1));
        }
        const Boundary& boundary = boundaries.try_emplace(run.cloth, geometry, run.cloth).first->second;
        BoundaryRun nodes = findRun(run, path, setup, geometry, boundary);
        if (distancesAlong(nodes, geometry).back() > 0) return nodes;
        throw BadInput(path + " has no length; check its cloth's size and scale");
    };
    Sewing sewing;
    for (const SeamSetup& seam : setup.seams) {
        const BoundaryRun from = runOf(seam.from, seam.name + ".from");
        BoundaryRun to = runOf(seam.to, seam.name + ".to");
        requireNoCommonEdge(from, to, seam.name);
        if (chooseDirection(seam, from, to, geometry, boundaries.at(seam.from.cloth), log) ==
            SeamDirection::Opposite) {
            std::reverse(to.begin(), to.end());
        }
        sewing.sew({from, geometry}, {to, geometry}, seam.time);
    }
    return std::move(sewing).take();
}

}  // namespace weft::cloth
