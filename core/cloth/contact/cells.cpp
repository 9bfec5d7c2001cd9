#include "core/cloth/contact/cells.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <bit>
#include <tuple>

#include "core/cloth/space.hpp"

namespace weft::cloth {
namespace {

struct Cell {
    NodeSet corners;
    CellParts parts;
    std::uint32_t piece;
    std::uint32_t quad;
    Eigen::Vector3f centre;
};

bool isWhole(const Quad& quad) {
    return quad.triangles[1] != kNone;
}

bool hasEdge(const Quad& quad, std::uint32_t edge) {
    return edge < 3 || isWhole(quad);
}

std::pair<std::uint32_t, std::uint32_t> endsOf(const Quad& quad, std::uint32_t edge) {
    return std::minmax(quad.stencil[CellParts::edgeStart(edge)], quad.stencil[CellParts::edgeEnd(edge)]);
}

/// A vertex or an edge belongs to the first quad that has it.
CellParts partsOf(std::span<const Quad> quads, const Incidence& quadsAt, std::uint32_t index) {
    const Quad& quad = quads[index];
    const auto isFirst = [&](std::uint32_t node, const auto& has) {
        return *std::ranges::find_if(quadsAt.at(node),
                                     [&](std::uint32_t other) { return has(quads[other]); }) == index;
    };
    std::uint32_t owned = (isWhole(quad) ? 3U : 1U) << CellParts::kFirstTriangle;
    for (std::uint32_t corner = 0; corner < (isWhole(quad) ? 4U : 3U); ++corner) {
        const std::uint32_t node = quad.stencil[corner];
        const auto hasNode = [&](const Quad& other) {
            return std::count(other.stencil.begin(), other.stencil.begin() + (isWhole(other) ? 4 : 3), node) >
                   0;
        };
        if (isFirst(node, hasNode)) owned |= 1U << corner;
    }
    for (std::uint32_t edge = 0; edge < 5 && hasEdge(quad, edge); ++edge) {
        const auto ends = endsOf(quad, edge);
        const auto hasEnds = [&](const Quad& other) {
            for (std::uint32_t its = 0; its < 5 && hasEdge(other, its); ++its) {
                if (endsOf(other, its) == ends) return true;
            }
            return false;
        };
        const bool secondIsHub = quadsAt.at(ends.first).size() < quadsAt.at(ends.second).size();
        if (isFirst(secondIsHub ? ends.first : ends.second, hasEnds))
            owned |= 1U << (CellParts::kFirstEdge + edge);
    }
    return {static_cast<std::uint16_t>(owned)};
}

/// Halves along the longest axis, at the roundest place in the whole list, where groups of the tree end too.
void orderCompactly(std::span<Cell> cells, std::size_t firstPlace) {
    if (cells.size() <= 2) {
        std::ranges::sort(cells, {}, &Cell::quad);
        return;
    }
    const std::size_t lastPlace = firstPlace + cells.size() - 1;
    const std::size_t step = std::bit_floor(firstPlace ^ lastPlace);
    const std::size_t left = lastPlace / step * step - firstPlace;
    Eigen::AlignedBox3f bounds;
    for (const Cell& cell : cells) bounds.extend(cell.centre);
    Eigen::Index axis = 0;
    bounds.sizes().maxCoeff(&axis);
    std::ranges::nth_element(cells, cells.begin() + static_cast<std::ptrdiff_t>(left), {},
                             [&](const Cell& cell) { return std::pair(cell.centre[axis], cell.quad); });
    const auto orderLeft = [&] { orderCompactly(cells.first(left), firstPlace); };
    const auto orderRight = [&] { orderCompactly(cells.subspan(left), firstPlace + left); };
    if (cells.size() > 4096) return tbb::parallel_invoke(orderLeft, orderRight);
    orderLeft();
    orderRight();
}

}  // namespace

void appendCells(std::span<const Quad> quads, std::span<const std::uint32_t> numberOf,
                 std::span<const Point> points, ContactModel& model) {
    const Incidence quadsAt(numberOf.size(), quads);
    const Vector origin = vectorOf(points[numberOf[0]]);
    std::vector<Cell> cells(quads.size());
    tbb::parallel_for(std::uint32_t{0}, static_cast<std::uint32_t>(quads.size()), [&](std::uint32_t index) {
        const auto& stencil = quads[index].stencil;
        const NodeSet corners{{numberOf[stencil[0]], numberOf[stencil[1]], numberOf[stencil[2]],
                               numberOf[stencil[isWhole(quads[index]) ? 3 : 0]]}};
        const Vector centre = (vectorOf(points[corners.node[0]]) + vectorOf(points[corners.node[2]])) / 2;
        cells[index] = {corners, partsOf(quads, quadsAt, index), model.traits[corners.node[0]].piece, index,
                        (centre - origin).cast<float>()};
    });
    // Pieces that start side by side need not stay so.
    tbb::parallel_sort(cells, [](const Cell& a, const Cell& b) {
        return std::tie(a.piece, a.quad) < std::tie(b.piece, b.quad);
    });
    for (auto first = cells.begin(); first != cells.end();) {
        const auto end = std::ranges::upper_bound(first, cells.end(), first->piece, {}, &Cell::piece);
        orderCompactly({first, end}, model.cells.size());
        for (; first != end; ++first) {
            model.cells.push_back(first->corners);
            model.cellParts.push_back(first->parts);
        }
    }
}

std::vector<Triangle> trianglesOf(const ContactModel& model, std::uint32_t firstCell, std::uint32_t endCell) {
    std::vector<Triangle> triangles;
    for (std::uint32_t cell = firstCell; cell < endCell; ++cell) {
        const auto& node = model.cells[cell].node;
        triangles.push_back({node[0], node[1], node[2]});
        if (node[3] != node[0]) triangles.push_back({node[0], node[3], node[2]});
    }
    return triangles;
}

}  // namespace weft::cloth
