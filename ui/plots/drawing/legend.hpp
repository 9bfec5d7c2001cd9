#pragma once

#include <QRectF>

#include "ui/plots/drawing/look.hpp"

namespace weft::ui {

/// Entries in rows above the plot's area, where they hide no data.
class PlotLegend {
public:
    PlotLegend() = default;
    /// Shortens long entries, and counts those for which there is no `room`.
    PlotLegend(const std::vector<LegendEntry>& entries, QSizeF room, const Look& look);

    [[nodiscard]] double height() const { return items_.empty() ? 0 : items_.back().box.bottom(); }
    void draw(QPainter& painter, const Look& look) const;

private:
    struct Item {
        QString text;
        std::optional<Key> key;
        QRectF box;
        double sampleWidth = 0;
    };

    void flow(const std::vector<LegendEntry>& entries, double width, double longest, bool groupsApart,
              const Look& look);

    std::vector<Item> items_;
};

}  // namespace weft::ui
