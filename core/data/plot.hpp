#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace weft {

enum class PlotStyle { Line, Scatter, Histogram, HeatMap };

/// Columns of one table, named as their quantities are.
struct Trace {
    std::string source;  ///< the id of a run or a dataset; if empty, each of the runs on show
    std::string table;
    std::string x;
    std::string y;      ///< a histogram has none, or else its weights
    std::string value;  ///< a heat map's colour; without it, rows are counted
    std::string label;  ///< in the legend; if empty, it is made from the names

    bool operator==(const Trace&) const = default;
};

struct PlotAxis {
    std::string label;  ///< if empty, the quantity with its unit
    bool logarithmic = false;
    std::optional<std::array<double, 2>> range;  ///< without one, all the data

    bool operator==(const PlotAxis&) const = default;
};

/// The size of an exported figure.
struct Paper {
    double width = 120;  ///< mm
    double height = 80;  ///< mm
    double dpi = 300;    ///< for PNG

    bool operator==(const Paper&) const = default;
};

/// Says what to draw, and holds no data.
struct Plot {
    std::string id;
    std::string name;
    PlotStyle style = PlotStyle::Line;
    std::vector<Trace> traces;
    PlotAxis x;
    PlotAxis y;
    PlotAxis colour;         ///< of a heat map
    std::uint32_t bins = 0;  ///< along an axis; 0 chooses them from the data
    bool legend = true;
    Paper paper;

    bool operator==(const Plot&) const = default;
};

}  // namespace weft
