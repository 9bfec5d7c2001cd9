#pragma once

#include <QWidget>
#include <memory>
#include <vector>

class QCPGraph;
class QCPItemStraightLine;
class QCustomPlot;

namespace weft::ui {

struct Recording;

/// A run's series, one plot for each group of them, with a cursor at the time that the view shows.
class PlotPane : public QWidget {
    Q_OBJECT

public:
    PlotPane();

    void setRecording(std::shared_ptr<const Recording> recording);
    /// Draws the samples that are new, and the cursor.
    void refresh(double cursorTime);

    [[nodiscard]] QSize sizeHint() const override { return {600, 200}; }

signals:
    void timePicked(double time);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Plot {
        QCustomPlot* widget;
        QCPItemStraightLine* cursor;
        std::string group;
        double lowest = 0;
        double highest = 0;
    };
    struct Curve {
        QCPGraph* graph;
        std::size_t plot;
    };

    void rebuild();
    std::size_t plotFor(const std::string& group, const std::string& unit);
    void takeSamples();

    std::shared_ptr<const Recording> recording_;
    std::vector<Plot> plots_;
    std::vector<Curve> curves_;  ///< [series]
    QString built_;              ///< names the series that `curves_` stand for
    std::size_t samplesTaken_ = 0;
    double cursorTime_ = 0;
};

}  // namespace weft::ui
