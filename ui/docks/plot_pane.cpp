#include "ui/docks/plot_pane.hpp"

#include <qcustomplot.h>

#include <cmath>

#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"
#include "ui/session/recording.hpp"

namespace weft::ui {
namespace {

constexpr const char* kCursorLayer = "overlay";
constexpr int kWidthOfAxes = 5;  // in legend entries

void styleAxis(QCPAxis& axis, const QFont& font) {
    axis.setBasePen(QPen(theme::colours().line));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLabelColor(theme::colours().dimText);
    axis.setTickLabelFont(font);
    axis.setLabelColor(theme::colours().dimText);
    axis.setLabelFont(font);
    axis.setLabelPadding(2);
    axis.setNumberFormat("g");
    axis.grid()->setPen(QPen(theme::colours().raised));
    axis.grid()->setZeroLinePen(QPen(theme::colours().line));
    axis.ticker()->setTickCount(4);
}

/// The legend goes in a row above the curves, where it hides none of them.
void styleLegend(QCustomPlot& plot, const QFont& font) {
    QCPLegend& legend = *plot.legend;
    legend.setVisible(true);
    legend.setBorderPen(Qt::NoPen);
    legend.setBrush(Qt::NoBrush);
    legend.setTextColor(theme::colours().text);
    legend.setFont(font);
    legend.setIconSize(12, 8);
    legend.setIconTextPadding(4);
    legend.setFillOrder(QCPLegend::foColumnsFirst);
    legend.setWrap(5);
    legend.setColumnSpacing(4);
    legend.setMargins({0, 6, 12, 0});
    legend.setRowSpacing(0);
    auto* row = new QCPLayoutGrid;
    plot.plotLayout()->insertRow(0);
    plot.plotLayout()->addElement(0, 0, row);
    row->addElement(0, 0, new QCPLayoutElement(&plot));  // takes up the spare width
    row->addElement(0, 1, &legend);
    row->setColumnStretchFactor(1, 0.001);
    row->setColumnSpacing(0);
    plot.plotLayout()->setRowStretchFactor(0, 0.001);
    plot.plotLayout()->setRowSpacing(0);
    plot.axisRect()->setMinimumMargins({0, 8, 14, 0});
}

QString describeSeries(const Recording* recording) {
    QString description;
    if (recording == nullptr) return description;
    for (const Quantity& each : recording->series)
        description += toQt(each.name + '\n' + each.unit + each.plot);
    return description;
}

}  // namespace

PlotPane::PlotPane() {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(1);
    theme::onChange(*this, [this] {
        rebuild();
        refresh(cursorTime_);
    });
}

void PlotPane::setRecording(std::shared_ptr<const Recording> recording) {
    recording_ = std::move(recording);
    samplesTaken_ = 0;
    for (const Curve& curve : curves_) curve.graph->data()->clear();
    for (Plot& plot : plots_) plot.lowest = plot.highest = 0;
}

void PlotPane::refresh(double cursorTime) {
    cursorTime_ = cursorTime;
    if (!isVisible()) return;
    if (describeSeries(recording_.get()) != built_) rebuild();
    const bool grown = recording_ && samplesTaken_ < recording_->abscissae.size();
    if (grown) takeSamples();
    for (const Plot& plot : plots_) {
        plot.cursor->point1->setCoords(cursorTime_, 0);
        plot.cursor->point2->setCoords(cursorTime_, 1);
        if (grown) {
            plot.widget->replot(QCustomPlot::rpQueuedRefresh);
        } else {
            plot.widget->layer(kCursorLayer)->replot();
        }
    }
}

void PlotPane::showEvent(QShowEvent* /*event*/) {
    refresh(cursorTime_);
}

void PlotPane::rebuild() {
    for (const Plot& plot : plots_) delete plot.widget;
    plots_.clear();
    curves_.clear();
    samplesTaken_ = 0;
    built_ = describeSeries(recording_.get());
    if (!recording_) return;
    for (const Quantity& series : recording_->series) {
        const std::size_t plot = plotFor(series.plot.empty() ? series.name : series.plot, series.unit);
        QCustomPlot& widget = *plots_[plot].widget;
        QCPGraph* graph = widget.addGraph();
        graph->setName(titleOf(series.name));
        graph->setPen(
            QPen(theme::classColour(widget.graphCount() - 1), 1));  // a wider pen is 100 times slower
        curves_.push_back({graph, plot});
        // More curves need more room for their legend.
        qobject_cast<QBoxLayout*>(layout())->setStretchFactor(&widget, kWidthOfAxes + widget.graphCount());
    }
}

std::size_t PlotPane::plotFor(const std::string& group, const std::string& unit) {
    for (std::size_t i = 0; i < plots_.size(); ++i) {
        if (plots_[i].group == group) return i;
    }
    auto* widget = new QCustomPlot;
    widget->setLocale(QLocale::c());
    widget->setBackground(theme::colours().sunken);
    widget->setMinimumHeight(110);
    widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    styleAxis(*widget->xAxis, small);
    styleAxis(*widget->yAxis, small);
    styleLegend(*widget, small);
    widget->xAxis->setLabel(titleWithUnit(recording_->abscissa.name, recording_->abscissa.unit));
    widget->yAxis->setLabel(titleWithUnit(group, unit));

    auto* cursor = new QCPItemStraightLine(widget);
    cursor->setPen(QPen(theme::colours().dimText));
    cursor->setLayer(kCursorLayer);
    const auto pick = [this, widget](QMouseEvent* event) {
        if (event->buttons() == Qt::LeftButton)
            emit timePicked(widget->xAxis->pixelToCoord(event->position().x()));
    };
    connect(widget, &QCustomPlot::mousePress, this, pick);
    connect(widget, &QCustomPlot::mouseMove, this, pick);
    layout()->addWidget(widget);
    plots_.push_back({widget, cursor, group});
    return plots_.size() - 1;
}

void PlotPane::takeSamples() {
    const std::vector<double>& times = recording_->abscissae;
    for (std::size_t series = 0; series < curves_.size(); ++series) {
        Plot& plot = plots_[curves_[series].plot];
        for (std::size_t sample = samplesTaken_; sample < times.size(); ++sample) {
            const double value = recording_->values[series][sample];
            curves_[series].graph->addData(times[sample], std::isfinite(value) ? value : qQNaN());
            if (!std::isfinite(value)) continue;
            plot.lowest = std::min(plot.lowest, value);
            plot.highest = std::max(plot.highest, value);
        }
    }
    samplesTaken_ = times.size();

    // The whole run is on the axis from the start, unless that would squeeze the curves into a sliver.
    const Scene& scene = recording_->scene;
    const double duration =
        static_cast<double>(std::max<std::uint64_t>(scene.frameCount, 2) - 1) / scene.frameRate;
    const double end = std::max(times.back(), std::min(duration, std::max(10.0, 1.5 * times.back())));
    for (const Plot& plot : plots_) {
        const double margin = plot.highest > plot.lowest ? 0.06 * (plot.highest - plot.lowest) : 1;
        plot.widget->xAxis->setRange(times.front(), end);
        plot.widget->yAxis->setRange(plot.lowest - margin, plot.highest + margin);
    }
}

}  // namespace weft::ui
