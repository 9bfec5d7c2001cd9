#include "ui/plots/drawing/bitmaps.hpp"

#include "ui/common/theme.hpp"

namespace weft::ui {
namespace {

int pixelCount(double units, double pixels) {
    return std::max(1, static_cast<int>(std::lround(units * pixels)));
}

using CellRange = std::pair<std::size_t, std::size_t>;  ///< from the first to one past the last

/// [pixel] the cells whose middles it has, or else the one that it lies in.
std::vector<CellRange> cellsOfPixels(const Bins& bins, Span shown, int count) {
    std::vector<CellRange> ranges;
    const double width = shown.size() / count;
    std::size_t next = 0;
    while (next < bins.count() && bins[next].middle() < shown.low) ++next;
    for (int pixel = 0; pixel < count; ++pixel) {
        const std::size_t first = next;
        while (next < bins.count() && bins[next].middle() < shown.low + (pixel + 1) * width) ++next;
        const std::size_t around = bins.find(shown.low + (pixel + 0.5) * width);
        ranges.push_back(next > first ? CellRange{first, next}
                                      : CellRange{around, std::min(around + 1, bins.count())});
    }
    return ranges;
}

double meanOf(const HeatCells& field, CellRange across, CellRange up) {
    double sum = 0;
    int count = 0;
    for (std::size_t j = up.first; j < up.second; ++j) {
        const double* row = &field.cells[j * (field.x.edges.size() - 1)];
        for (std::size_t i = across.first; i < across.second; ++i) {
            if (std::isnan(row[i])) continue;
            sum += row[i];
            ++count;
        }
    }
    return count > 0 ? sum / count : kNowhere;
}

}  // namespace

Ink::Ink(const Mapping& mapping, double pixels)
    : mapping_(mapping),
      pixels_(pixels),
      width_(pixelCount(mapping.width, pixels)),
      height_(pixelCount(mapping.height, pixels)) {
    // A hair less, so that the far edges fall in the last pixels.
    mapping_.width = width_ - 1e-3;
    mapping_.height = height_ - 1e-3;
}

void Ink::addPoints(const std::vector<double>& x, const std::vector<double>& y, double radius, QRgb colour) {
    marks_.assign(static_cast<std::size_t>(width_) * height_, Mark::None);
    const Mapping map = mapping_;
    for (std::size_t row = 0; row < x.size(); ++row) {
        if (map.shows(x[row], y[row])) markAt(map.spotOf(x[row], y[row])) = Mark::Inked;
    }
    spread(radius, colour);
}

void Ink::addLine(const Strokes& strokes, double radius, QRgb colour, double budget) {
    marks_.assign(static_cast<std::size_t>(width_) * height_, Mark::None);
    const auto pixelOf = [this](Spot spot) {
        return Spot{std::min(spot.x * pixels_, mapping_.width), std::min(spot.y * pixels_, mapping_.height)};
    };
    const auto stride = static_cast<std::size_t>(strokes.length * pixels_ / budget) + 1;
    for (std::size_t stroke = 0; stroke < strokes.starts.size(); ++stroke) {
        Spot from = pixelOf(strokes.spots[strokes.starts[stroke]]);
        std::size_t skipped = 0;
        for (std::size_t i = strokes.starts[stroke], end = strokes.end(stroke); i < end; ++i) {
            const Spot to = pixelOf(strokes.spots[i]);
            if (markAt(to) == Mark::None || ++skipped == stride) {
                markStep(from, to);
                if (skipped == stride) skipped = 0;
            }
            from = to;
        }
    }
    spread(radius, colour);
}

void Ink::markStep(Spot from, Spot to) {
    const int count = static_cast<int>(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))) + 1;
    const Spot step{(from.x - to.x) / count, (from.y - to.y) / count};
    for (int k = 0; k < count; ++k) markAt({to.x + k * step.x, to.y + k * step.y}) = Mark::Inked;
}

/// Inks a disc around each mark, and so a band along each run of marks.
void Ink::spread(double radius, QRgb colour) {
    if (image_.isNull()) {
        image_ = QImage(width_, height_, QImage::Format_ARGB32_Premultiplied);
        image_.fill(0);
    }
    const double reach = radius * pixels_;
    std::vector<int> halfWidths;  // [rows from the middle]
    for (int dy = 0; dy <= reach; ++dy)
        halfWidths.push_back(static_cast<int>(std::sqrt(reach * reach - dy * dy)));
    const int rows = static_cast<int>(halfWidths.size()) - 1;
    auto* bits = reinterpret_cast<QRgb*>(image_.bits());
    for (int y = 0; y < height_; ++y) {
        const Mark* line = &marks_[static_cast<std::size_t>(y) * width_];
        for (int x = 0; x < width_; ++x) {
            if (line[x] == Mark::None) continue;
            const int first = x;
            while (x < width_ && line[x] == Mark::Inked) ++x;
            for (int row = std::max(0, y - rows); row <= std::min(height_ - 1, y + rows); ++row) {
                const int half = halfWidths[std::abs(row - y)];
                QRgb* start = bits + static_cast<std::size_t>(row) * width_;
                std::fill(start + std::max(0, first - half), start + std::min(width_, x + half), colour);
            }
        }
    }
}

QRgb heatColour(double fraction) {
    static const auto kScale = [] {
        std::array<QRgb, 256> scale{};
        for (std::size_t i = 0; i < scale.size(); ++i) scale[i] = theme::scaleColour(i / 255.0).rgba();
        return scale;
    }();
    return kScale[static_cast<int>(std::clamp(fraction * 256, 0.0, 255.0))];
}

QImage heatImage(const HeatCells& field, const Mapping& mapping, Span colours, double pixels) {
    QImage image(pixelCount(mapping.width, pixels), pixelCount(mapping.height, pixels),
                 QImage::Format_ARGB32_Premultiplied);
    const int width = image.width();
    const std::vector<CellRange> across = cellsOfPixels(field.x, mapping.x, width);
    const std::vector<CellRange> up = cellsOfPixels(field.y, mapping.y, image.height());
    const double scale = 1 / colours.size();
    for (int j = 0; j < image.height(); ++j) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(image.height() - 1 - j));
        if (j > 0 && up[j] == up[j - 1]) {
            std::copy_n(line + width, width, line);
            continue;
        }
        QRgb colour = 0;
        for (int i = 0; i < width; ++i) {
            if (i == 0 || across[i] != across[i - 1]) {
                const double mean = meanOf(field, across[i], up[j]);
                colour = std::isnan(mean) ? 0 : heatColour((mean - colours.low) * scale);
            }
            line[i] = colour;
        }
    }
    return image;
}

}  // namespace weft::ui
