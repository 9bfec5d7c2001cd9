#include "ui/plots/figure/thinning.hpp"

namespace weft::ui {
namespace {

/// Cuts a line to the area as it is drawn. Qt's SVG has no clipping, and a deep zoom overflows a painter.
class Cutter {
public:
    Cutter(Strokes& strokes, const Mapping& mapping)
        : strokes_(strokes),
          across_{-kSlack, mapping.width + kSlack},
          down_{-kSlack, mapping.height + kSlack} {}

    void lift() { last_.x = kNowhere; }

    void lineTo(Spot spot) {
        const bool inside = across_.holds(spot.x) && down_.holds(spot.y);
        if (std::isnan(last_.x)) {
            if (inside) start(spot);
        } else if (inside && wasInside_) {
            extend(spot);
        } else {
            cutTo(spot);
        }
        last_ = spot;
        wasInside_ = inside;
    }

private:
    static constexpr double kSlack = 1e-6;

    void start(Spot spot) {
        strokes_.starts.push_back(strokes_.spots.size());
        strokes_.spots.push_back(spot);
    }

    void extend(Spot spot) {
        strokes_.length +=
            std::abs(spot.x - strokes_.spots.back().x) + std::abs(spot.y - strokes_.spots.back().y);
        strokes_.spots.push_back(spot);
    }

    /// Narrows `part`, of the way from `from` to `to`, to what lies within `bounds`.
    static void narrow(Span& part, double from, double to, Span bounds) {
        if (from == to) {
            if (!bounds.holds(from)) part = {};
            return;
        }
        const double low = (bounds.low - from) / (to - from);
        const double high = (bounds.high - from) / (to - from);
        part = {std::max(part.low, std::min(low, high)), std::min(part.high, std::max(low, high))};
    }

    void cutTo(Spot spot) {
        if (!std::isfinite(spot.x - last_.x + spot.y - last_.y)) return;
        Span part{0, 1};
        narrow(part, last_.x, spot.x, across_);
        narrow(part, last_.y, spot.y, down_);
        if (part.empty()) return;
        const auto at = [&](double way) {
            return Spot{std::clamp(last_.x + way * (spot.x - last_.x), across_.low, across_.high),
                        std::clamp(last_.y + way * (spot.y - last_.y), down_.low, down_.high)};
        };
        if (!wasInside_) start(at(part.low));
        extend(at(part.high));
    }

    Strokes& strokes_;
    Span across_;
    Span down_;
    Spot last_{kNowhere, kNowhere};
    bool wasInside_ = false;
};

}  // namespace

Strokes thinnedLine(const std::vector<double>& x, const std::vector<double>& y, const Mapping& mapping,
                    double grain) {
    constexpr double kEndless = std::numeric_limits<double>::infinity();
    const Mapping map = mapping;  // a copy cannot alias the strokes, so its quotients are worked out once
    const double step = grain / map.width * map.x.size();
    const auto columnOf = [&](double place) -> Span {  // all that is beside the area counts as one
        if (place < map.x.low) return {-kEndless, map.x.low};
        if (place > map.x.high) return {std::min(place, map.x.high + step), kEndless};
        const double low =
            map.x.low + static_cast<double>(static_cast<int>((place - map.x.low) / step)) * step;
        return {low, low + step};
    };
    Strokes strokes;
    Cutter cutter(strokes, map);
    for (std::size_t row = 0; row < x.size();) {
        const std::size_t first = row++;
        if (std::isnan(x[first] + y[first])) {
            cutter.lift();
            continue;
        }
        const Span column = columnOf(x[first]);
        std::size_t lowest = first;
        std::size_t highest = first;
        for (Span seen{y[first], y[first]}; row < x.size() && x[row] >= column.low && x[row] < column.high;
             ++row) {
            if (seen.holds(y[row])) continue;
            if (std::isnan(y[row])) break;
            (y[row] < seen.low ? lowest : highest) = row;
            seen.take(y[row]);
        }
        std::size_t next = first;
        for (const std::size_t kept :
             {first, std::min(lowest, highest), std::max(lowest, highest), row - 1}) {
            if (kept >= next) cutter.lineTo(map.spotOf(x[kept], y[kept]));
            next = kept + 1;
        }
    }
    return strokes;
}

}  // namespace weft::ui
