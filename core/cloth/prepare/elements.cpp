#include "core/cloth/prepare/elements.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "core/cloth/space.hpp"
#include "core/io/errors.hpp"

namespace weft::cloth {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector2d;

constexpr double kSliverShare = 0.05;  ///< of the cloth's typical height: thinner triangles are softened
constexpr double kFlattest = 1e-4;     ///< a rest height is at least this share of the longest edge
constexpr double kFlatLift = 1e-7;     ///< of an edge: a smaller lift is rounding

using HalfNodes = std::array<std::uint32_t, 6>;  // corners, then wings

/// The corners at the ends of the edge that each wing lies across, and the corner that faces it.
constexpr std::array<std::array<std::size_t, 3>, 3> kWingEdges{{{0, 2, 1}, {0, 1, 2}, {1, 2, 0}}};

HalfNodes halfNodes(const Quad& quad, std::size_t half) {
    HalfNodes nodes{};
    for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i] = quad.stencil[Quad::kHalves[half][i]];
    return nodes;
}

struct Extent {
    double longest, height;  // m

    Extent(const Vector& edge1, const Vector& edge2)
        : longest(
              std::sqrt(std::max({edge1.squaredNorm(), edge2.squaredNorm(), (edge2 - edge1).squaredNorm()}))),
          height(longest > 0 ? edge1.cross(edge2).norm() / longest : 0) {}
};

/// A triangle at rest, in the coordinates of its warp and weft.
struct RestShape {
    std::array<Vector, 6> offsets;  // m, from corner 0
    Vector warp, weft, normal;
    std::array<Vector2d, 3> gradients;  // 1/m, of the barycentric weights
    double area = 0;
    double height = 0;
};

RestShape restShape(const Geometry& geometry, const HalfNodes& nodes, const Direction& grain) {
    RestShape shape;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        shape.offsets[i] = vectorOf(geometry.rest[nodes[i]]) - vectorOf(geometry.rest[nodes[0]]);
    }
    Vector edge1 = shape.offsets[1];
    Vector edge2 = shape.offsets[2];
    const Extent extent(edge1, edge2);
    shape.height = std::max(extent.height, kFlattest * extent.longest);
    if (extent.height < shape.height) {
        // A triangle without area still holds a T-junction shut, so it is given a sliver's shape.
        const bool firstIsLonger = edge1.squaredNorm() > edge2.squaredNorm();
        const Vector along = firstIsLonger ? edge1 : edge2;
        Vector& other = firstIsLonger ? edge2 : edge1;
        other = along * (along.dot(other) / along.squaredNorm()) +
                along.unitOrthogonal() * (shape.height * extent.longest / along.norm());
    }
    const Vector across = edge1.cross(edge2);
    shape.area = across.norm() / 2;
    shape.normal = across.normalized();
    const Vector weft = shape.normal.cross(Vector(grain[0], grain[1], grain[2]));
    shape.weft = weft.squaredNorm() > 1e-12 ? weft.normalized() : shape.normal.unitOrthogonal();
    shape.warp = shape.weft.cross(shape.normal);
    shape.gradients[1] = Vector2d(edge2.dot(shape.weft), -edge2.dot(shape.warp)) / (2 * shape.area);
    shape.gradients[2] = Vector2d(-edge1.dot(shape.weft), edge1.dot(shape.warp)) / (2 * shape.area);
    shape.gradients[0] = -shape.gradients[1] - shape.gradients[2];
    return shape;
}

/// The largest eigenvalue of the triangle's membrane stiffness matrix, for unit area.
double membraneEigenvalue(const RestShape& shape, const Matrix3d& rootOfModuli) {
    Eigen::Matrix2d spread = Eigen::Matrix2d::Zero();
    for (const Vector2d& gradient : shape.gradients) spread += gradient * gradient.transpose();
    Matrix3d strains;
    strains << spread(0, 0), 0, spread(0, 1), 0, spread(1, 1), spread(0, 1), spread(0, 1), spread(0, 1),
        spread.trace();
    Eigen::SelfAdjointEigenSolver<Matrix3d> solver;
    solver.computeDirect(rootOfModuli * strains * rootOfModuli, Eigen::EigenvaluesOnly);
    return solver.eigenvalues()(2);
}

/// A triangle's contribution to NodeLoad.
struct ElementLoad {
    float area = 0;
    float membrane = 0;
    std::array<float, 6> bending{};
    bool softened = false;
};

class ElementMaker {
public:
    ElementMaker(const Geometry& geometry, const Fabric& fabric, const std::vector<bool>& pinned,
                 double thinnest)
        : geometry_(geometry), pinned_(pinned), thinnest_(thinnest) {
        const Elasticity c = elasticityOf(fabric);
        Matrix3d moduli;
        moduli << c.uu, c.coupling, 0, c.coupling, c.vv, 0, 0, 0, c.twiceShear / 2;
        rootOfModuli_ = Eigen::SelfAdjointEigenSolver<Matrix3d>(moduli).operatorSqrt();
        // With this twisting stiffness a fabric whose two stiffnesses agree bends alike in every direction.
        const auto [warp, weft] = fabric.bending;
        rootOfBending_ = Vector(warp, weft, 2 * std::sqrt(warp * weft)).cwiseSqrt();
    }

    void make(const Quad& quad, std::size_t half, Element& element, ElementLoad& load) const {
        const HalfNodes nodes = halfNodes(quad, half);
        const RestShape shape = restShape(geometry_, nodes, geometry_.warp[quad.triangles[half]]);
        if (!(shape.area > 0)) return;  // its corners differ by less than a placed coordinate can show
        const double weight = shape.area * softening(shape.height);
        const Eigen::Vector2f first = shape.gradients[1].cast<float>();
        const Eigen::Vector2f second = shape.gradients[2].cast<float>();
        element.membrane = {first.x(), first.y(), second.x(), second.y(), static_cast<float>(-weight)};
        load.area = static_cast<float>(shape.area);
        load.membrane = static_cast<float>(weight * membraneEigenvalue(shape, rootOfModuli_));
        load.softened = shape.height < thinnest_;

        placeWings(shape, nodes, element);
        const Matrix3d root = bendingRoot(shape, nodes);
        const Eigen::Matrix3f form = (-root.transpose() * root).cast<float>();
        std::ranges::copy(std::array{form(0, 0), form(1, 1), form(2, 2), form(0, 1), form(0, 2), form(1, 2)},
                          element.bending.stiffness);
        load.bending = bendingRowSums(shape, element, root);
    }

private:
    [[nodiscard]] double softening(double height) const { return std::min(1.0, height / thinnest_); }

    static void placeWings(const RestShape& shape, const HalfNodes& nodes, Element& element) {
        for (std::size_t wing = 0; wing < 3; ++wing) {
            if (nodes[3 + wing] == nodes[0]) continue;
            const Vector& offset = shape.offsets[3 + wing];
            const Vector2d inPlane(offset.dot(shape.warp), offset.dot(shape.weft));
            const double lift = offset.dot(shape.normal);
            element.bending.along1[wing] = static_cast<float>(shape.gradients[1].dot(inPlane));
            element.bending.along2[wing] = static_cast<float>(shape.gradients[2].dot(inPlane));
            element.curve.lift[wing] =
                std::abs(lift) > kFlatLift * offset.norm() ? static_cast<float>(lift) : 0;
        }
        element.curve.inverseCross = static_cast<float>(0.5 / shape.area);
    }

    /// R such that the bending energy is |R x deviations|^2 / 2.
    [[nodiscard]] Matrix3d bendingRoot(const RestShape& shape, const HalfNodes& nodes) const {
        Matrix3d root = Matrix3d::Zero();
        if (pinned_[nodes[0]] && pinned_[nodes[1]] && pinned_[nodes[2]]) return root;
        // Without a frame of its own, a triangle that was given its height cannot place its wings.
        if (Extent(shape.offsets[1], shape.offsets[2]).height < shape.height) return root;
        Matrix3d resisted = Matrix3d::Identity();
        for (std::size_t wing = 0; wing < 3; ++wing) {
            const auto [from, to, facing] = kWingEdges[wing];
            const Vector2d n = shape.gradients[facing].normalized();
            const Vector curvature =
                rootOfBending_.cwiseProduct(Vector(n.x() * n.x(), n.y() * n.y(), n.x() * n.y()));
            if (nodes[3 + wing] == nodes[0]) {
                // A free edge turns as it likes, so the curvature that it could undo costs nothing.
                const Vector undone = (resisted * curvature).normalized();
                resisted -= undone * undone.transpose();
                continue;
            }
            const Vector edge = shape.offsets[to] - shape.offsets[from];
            const Vector side = shape.offsets[3 + wing] - shape.offsets[from];
            const double neighbourArea = edge.cross(side).norm() / 2;
            const Extent neighbour(edge, side);
            if (!(neighbour.height > kFlattest * neighbour.longest)) continue;
            // The hinge's angle is shared by area; against a clamp this triangle takes it all.
            const bool clamped = pinned_[nodes[from]] && pinned_[nodes[to]] && pinned_[nodes[3 + wing]];
            const double sharedArea = shape.area + (clamped ? 0 : neighbourArea);
            root.col(static_cast<Eigen::Index>(wing)) = curvature * edge.squaredNorm() /
                                                        (2 * neighbourArea * sharedArea) *
                                                        softening(std::min(shape.height, neighbour.height));
        }
        return std::sqrt(shape.area) * resisted * root;
    }

    /// Gershgorin's row sums of the triangle's bending stiffness matrix, with a margin for its turning
    /// normal.
    static std::array<float, 6> bendingRowSums(const RestShape& shape, const Element& element,
                                               const Matrix3d& root) {
        const Vector along1 = Eigen::Vector3f(element.bending.along1).cast<double>();
        const Vector along2 = Eigen::Vector3f(element.bending.along2).cast<double>();
        Eigen::Matrix<double, 3, 6> deviations;
        deviations << along1 + along2 - Vector::Ones(), -along1, -along2, Matrix3d::Identity();
        const Eigen::Matrix<double, 3, 6> flat = root * deviations;
        Eigen::Matrix<double, 3, 6> curved = flat.cwiseAbs();
        const Vector lifts = (root * Eigen::Vector3f(element.curve.lift).cast<double>()).cwiseAbs();
        for (Eigen::Index corner = 0; corner < 3; ++corner)
            curved.col(corner) += lifts * shape.gradients[corner].norm();
        const Eigen::Matrix<double, 6, 6> bound = (flat.transpose() * flat).cwiseAbs() +
                                                  curved.transpose() * curved -
                                                  flat.cwiseAbs().transpose() * flat.cwiseAbs();
        std::array<float, 6> sums{};
        Eigen::Map<Eigen::Matrix<float, 6, 1>>(sums.data()) = bound.rowwise().sum().cast<float>();
        return sums;
    }

    const Geometry& geometry_;
    const std::vector<bool>& pinned_;
    double thinnest_;
    Matrix3d rootOfModuli_;
    Vector rootOfBending_;
};

/// The area-weighted geometric mean of the triangles' smallest heights, or 0 if the cloth has no area.
double typicalHeight(const Geometry& geometry, const ClothRanges& cloth) {
    double area = 0;
    double logarithms = 0;
    for (std::uint32_t index = cloth.quads.begin; index < cloth.quads.end; ++index) {
        const Quad& quad = geometry.quads[index];
        const auto edgeTo = [&](std::size_t corner) -> Vector {
            return vectorOf(geometry.rest[quad.stencil[corner]]) - vectorOf(geometry.rest[quad.stencil[0]]);
        };
        for (std::size_t half = 0; half < 2 && quad.triangles[half] != kNone; ++half) {
            const Extent extent(edgeTo(1 + 2 * half), edgeTo(2));
            if (!(extent.height > 1e-9 * extent.longest)) continue;
            area += extent.height * extent.longest;
            logarithms += extent.height * extent.longest * std::log(extent.height);
        }
    }
    return area > 0 ? std::exp(logarithms / area) : 0;
}

void prepareCloth(const Geometry& geometry, const ClothRanges& ranges, const ClothSetup& cloth,
                  const std::vector<bool>& pinned, const Log& log, Elements& elements) {
    const double thinnest = kSliverShare * typicalHeight(geometry, ranges);
    if (thinnest == 0) throw BadInput(cloth.name + " has no area: the corners of every face lie on a line");
    const ElementMaker maker(geometry, cloth.fabric, pinned, thinnest);
    std::vector<std::array<ElementLoad, 2>> loads(ranges.quads.size());
    tbb::parallel_for(ranges.quads.begin, ranges.quads.end, [&](std::uint32_t index) {
        const Quad& quad = geometry.quads[index];
        for (std::size_t half = 0; half < 2 && quad.triangles[half] != kNone; ++half) {
            maker.make(quad, half, elements.quads[index][half], loads[index - ranges.quads.begin][half]);
        }
    });

    std::size_t softened = 0;
    double softenedArea = 0;
    double area = 0;
    for (std::uint32_t index = ranges.quads.begin; index < ranges.quads.end; ++index) {
        for (std::size_t half = 0; half < 2; ++half) {
            const ElementLoad& load = loads[index - ranges.quads.begin][half];
            const HalfNodes nodes = halfNodes(geometry.quads[index], half);
            for (std::size_t i = 0; i < 3; ++i) {
                elements.nodes[nodes[i]].mass += cloth.fabric.density * load.area / 3;
                elements.nodes[nodes[i]].membrane += load.membrane;
            }
            for (std::size_t i = 0; i < nodes.size(); ++i)
                elements.nodes[nodes[i]].bending += load.bending[i];
            area += load.area;
            softened += load.softened ? 1 : 0;
            softenedArea += load.softened ? load.area : 0;
        }
    }
    if (softened > 0) {
        log({Level::Warning, "cloth",
             fmt::format(
                 "{}: softened {} of its triangles ({:.2g}% of the area), which are thinner than {:.2g} mm "
                 "and would force very short steps",
                 cloth.name, softened, 100 * softenedArea / area, 1000 * thinnest),
             "Remesh with more even triangles to avoid this."});
    }
}

}  // namespace

Elasticity elasticityOf(const Fabric& fabric) {
    const auto [warp, weft] = fabric.stretch;
    const double confinement = 1 / (1 - fabric.poisson * fabric.poisson);
    return {static_cast<float>(warp * confinement), static_cast<float>(weft * confinement),
            static_cast<float>(fabric.poisson * std::sqrt(warp * weft) * confinement),
            static_cast<float>(2 * fabric.shear)};
}

Elements prepareElements(const Geometry& geometry, const Setup& setup, const std::vector<bool>& pinned,
                         const Log& log) {
    Elements elements{std::vector<std::array<Element, 2>>(geometry.quads.size()),
                      std::vector<NodeLoad>(geometry.rest.size())};
    for (std::size_t index = 0; index < setup.cloths.size(); ++index) {
        prepareCloth(geometry, geometry.cloths[index], setup.cloths[index], pinned, log, elements);
    }
    return elements;
}

}  // namespace weft::cloth
