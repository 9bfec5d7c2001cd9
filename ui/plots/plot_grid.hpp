#pragma once

#include <QScrollArea>
#include <functional>
#include <map>

#include "core/data/plot.hpp"

class QLabel;

namespace weft::ui {

class PlotPanel;

/// The usual plots, in as many columns as suit its shape.
class PlotGrid : public QScrollArea {
public:
    explicit PlotGrid(std::function<PlotPanel*()> makePane);

    /// A plot keeps what the user changed in it, also through a restart that leaves none for a while.
    void setPlots(const std::vector<Plot>& plots);
    void forgetZooms();
    /// Drops the panes, with what the user changed in them.
    void clear();
    [[nodiscard]] const QList<PlotPanel*>& shown() const { return shown_; }

    [[nodiscard]] QSize sizeHint() const override { return {600, 240}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Entry {
        PlotPanel* pane = nullptr;
        Plot usual;
    };

    [[nodiscard]] int bestColumnCount() const;
    void arrange();

    std::function<PlotPanel*()> makePane_;
    std::map<std::string, Entry> entries_;
    QList<PlotPanel*> shown_;
    QLabel* hint_;
    int columns_ = 0;
};

}  // namespace weft::ui
