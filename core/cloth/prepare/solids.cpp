#include "core/cloth/prepare/solids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/cloth/space.hpp"
#include "core/io/errors.hpp"

namespace weft::cloth {
namespace {

using Profile = std::vector<ProfilePoint>;
using std::numbers::pi;

constexpr double kMostTriangles = 1e6;
constexpr double kLongestCell = 6;  // its length along the profile over its width

double distance(const ProfilePoint& a, const ProfilePoint& b) {
    return std::hypot(a.radius - b.radius, a.height - b.height);
}

void requireFewTriangles(double count) {
    if (count <= kMostTriangles) return;
    throw BadInput(
        fmt::format("it is too slender or intricate for the limit of {:.0f} triangles", kMostTriangles));
}

/// Builds a surface of revolution about z, ring by ring.
class Turner {
public:
    Turner(double widestRadius, double widestCorners)
        : widestRadius_(widestRadius), widestCorners_(widestCorners) {}

    /// The profile starts and ends on the axis.
    Mesh turn(const Profile& profile) && {
        for (std::size_t index = 1; index < profile.size(); ++index) {
            addBand(profile[index - 1], profile[index]);
        }
        return std::move(mesh_);
    }

private:
    struct Ring {
        std::uint32_t first = 0;
        std::uint32_t edges = 0;  ///< 0 on the axis

        [[nodiscard]] std::uint32_t corner(std::uint32_t index) const {
            return first + (index == edges ? 0 : index);
        }
    };

    /// With the root of the radius, every ring's edges sag equally. Fours keep both mirror planes.
    [[nodiscard]] std::uint32_t cornersAt(double radius) const {
        const double fours = std::ceil(widestCorners_ / 4 * std::sqrt(radius / widestRadius_) - 1e-9);
        return 4 * static_cast<std::uint32_t>(std::max(2.0, fours));
    }

    /// Cells widen with the root of the radius, so rings that are evenly spaced in that root keep their
    /// shape.
    void addBand(const ProfilePoint& from, const ProfilePoint& to) {
        const double firstRoot = std::sqrt(from.radius);
        const double middleRoot = (firstRoot + std::sqrt(to.radius)) / 2;
        if (middleRoot == 0 || from == to) return;
        if (from.radius == 0) addRing(from, false);
        const double corners = cornersAt(middleRoot * middleRoot);
        const double width = 2 * pi * middleRoot * middleRoot / corners;
        const double rings = std::ceil(distance(from, to) / (kLongestCell * width));
        requireFewTriangles(static_cast<double>(mesh_.triangles.size()) + 2 * rings * corners);
        for (int ring = 1; ring < rings; ++ring) {
            const double share = ring / rings * std::lerp(firstRoot, middleRoot, ring / rings) / middleRoot;
            addRing({std::lerp(from.radius, to.radius, share), std::lerp(from.height, to.height, share)},
                    true);
        }
        addRing(to, true);
    }

    void addRing(const ProfilePoint& point, bool joined) {
        const Ring ring{static_cast<std::uint32_t>(mesh_.positions.size()),
                        point.radius > 0 ? cornersAt(point.radius) : 0};
        mesh_.positions.push_back({point.radius, 0, point.height});
        for (std::uint32_t corner = 1; corner < ring.edges; ++corner) {
            const double angle = 2 * pi * corner / ring.edges;
            mesh_.positions.push_back(
                {point.radius * std::cos(angle), point.radius * std::sin(angle), point.height});
        }
        if (joined) join(last_, ring);
        last_ = ring;
    }

    /// Takes the edges of both rings in the order of their middles.
    void join(const Ring& lower, const Ring& upper) {
        for (std::uint32_t i = 0, j = 0; i < lower.edges || j < upper.edges;) {
            if (j == upper.edges ||
                (i < lower.edges && (2 * i + 1) * upper.edges <= (2 * j + 1) * lower.edges)) {
                mesh_.triangles.push_back({lower.corner(i), lower.corner(i + 1), upper.corner(j)});
                ++i;
            } else {
                mesh_.triangles.push_back({lower.corner(i), upper.corner(j + 1), upper.corner(j)});
                ++j;
            }
        }
    }

    double widestRadius_;
    double widestCorners_;
    Mesh mesh_;
    Ring last_;
};

/// One coordinate of a cubic through the points, by chord length. Its slope at a point is the harmonic mean
/// of the chords' slopes, or zero where they turn, so that it never swings beyond the points.
double curveAt(const Profile& points, double ProfilePoint::*coordinate, std::size_t span, double share) {
    const auto chordSlope = [&](std::size_t chord) {
        return (points[chord + 1].*coordinate - points[chord].*coordinate) /
               distance(points[chord], points[chord + 1]);
    };
    const auto slopeAt = [&](std::size_t point) {
        const double before = chordSlope(point == 0 ? 0 : point - 1);
        const double after = chordSlope(std::min(point, points.size() - 2));
        return before * after > 0 ? 2 * before * after / (before + after) : 0;
    };
    const double bulge =
        (1 - share) * (slopeAt(span) - chordSlope(span)) - share * (slopeAt(span + 1) - chordSlope(span));
    return std::lerp(points[span].*coordinate, points[span + 1].*coordinate, share) +
           distance(points[span], points[span + 1]) * share * (1 - share) * bulge;
}

Profile smoothed(const Profile& points, double spacing) {
    Profile curve{points[0]};
    for (std::size_t span = 0; span + 1 < points.size(); ++span) {
        const double steps = std::ceil(distance(points[span], points[span + 1]) / spacing);
        requireFewTriangles(static_cast<double>(curve.size()) + steps);
        for (int step = 1; step <= steps; ++step) {
            curve.push_back({std::max(0.0, curveAt(points, &ProfilePoint::radius, span, step / steps)),
                             curveAt(points, &ProfilePoint::height, span, step / steps)});
        }
    }
    return curve;
}

bool runsDownwards(const Profile& profile) {
    double area = 0;
    for (std::size_t index = 1; index < profile.size(); ++index) {
        area += (profile[index].radius + profile[index - 1].radius) *
                (profile[index].height - profile[index - 1].height);
    }
    return area < 0;
}

}  // namespace

Mesh meshOf(const BoxShape& box) {
    Mesh mesh;
    for (unsigned corner = 0; corner < 8; ++corner) {
        Point& point = mesh.positions.emplace_back(box.centre);
        for (unsigned axis = 0; axis < 3; ++axis)
            point[axis] += box.size[axis] * ((corner >> axis & 1U) - 0.5);
    }
    for (unsigned axis = 0; axis < 3; ++axis) {
        const std::uint32_t u = 1U << (axis + 1) % 3;
        const std::uint32_t v = 1U << (axis + 2) % 3;
        const std::uint32_t top = 1U << axis;
        mesh.triangles.insert(mesh.triangles.end(),
                              {{0, v, u + v}, {0, u + v, u}, {top, top + u, 7}, {top, 7, top + v}});
    }
    return mesh;
}

Mesh meshOf(const CapsuleShape& capsule) {
    // A cell's middle sags by an eighth of its squared diagonal over the radius.
    constexpr double kCorners = 48;
    constexpr int kCapRings = 20;
    const Vector axis = vectorOf(capsule.to) - vectorOf(capsule.from);
    // A shorter barrel would be a band of needles, and is within the tolerance of none.
    const double length = axis.norm() > 1e-3 * capsule.radius ? axis.norm() : 0;
    Profile profile(2 * kCapRings + 2);
    for (int ring = 0; ring <= kCapRings; ++ring) {
        const double radius = capsule.radius * std::sin(pi / 2 * ring / kCapRings);
        const double beyond = capsule.radius * std::sin(pi / 2 * (kCapRings - ring) / kCapRings);
        profile[ring] = {radius, -beyond};
        profile[2 * kCapRings + 1 - ring] = {radius, length + beyond};
    }
    Mesh mesh = Turner(capsule.radius, kCorners).turn(profile);
    const Vector along = length > 0 ? Vector(axis / length) : Vector::UnitZ();
    const Vector across = along.unitOrthogonal();
    for (Point& point : mesh.positions) {
        point = pointOf(vectorOf(capsule.from) + point[0] * across + point[1] * along.cross(across) +
                        point[2] * along);
    }
    return mesh;
}

Mesh meshOf(const LatheShape& lathe) {
    constexpr double kCorners = 64;
    Profile profile = lathe.profile;
    profile.erase(std::unique(profile.begin(), profile.end()), profile.end());
    if (runsDownwards(profile)) std::reverse(profile.begin(), profile.end());
    const double widest = std::ranges::max(profile, {}, &ProfilePoint::radius).radius;
    if (lathe.smooth) profile = smoothed(profile, 2 * pi * widest / kCorners);
    profile.insert(profile.begin(), {0, profile.front().height});
    profile.push_back({0, profile.back().height});
    Mesh mesh = Turner(widest, kCorners).turn(profile);
    for (Point& point : mesh.positions) point[1] *= lathe.depth;
    return mesh;
}

}  // namespace weft::cloth
