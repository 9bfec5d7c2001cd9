#pragma once

#include <map>
#include <tuple>

#include "ui/plots/figure/figure.hpp"

namespace weft {
class Results;
}

namespace weft::ui {

/// Those of its tables, and that of its last frame's vertices if it has frames.
std::vector<std::string> tableNames(const Results& results);

std::optional<std::size_t> findColumn(const Table& table, std::string_view name);

/// Reads tables for one figure after another. It keeps what the last figure used, so that a table which has
/// grown costs only its new rows.
class TableReader {
public:
    /// Also `kVertexTable`. Null if there is none; throws if its file is damaged.
    std::shared_ptr<const Table> table(const std::shared_ptr<const Results>& results,
                                       const std::string& name);
    /// Of a column of numbers, times `factor`. The places of earlier figures grow with these.
    std::shared_ptr<const Places> places(const std::shared_ptr<const Table>& table, std::size_t column,
                                         double factor, bool logarithmic);

    /// Whether a table of these results is no longer as it was read.
    [[nodiscard]] bool outdatedBy(const Results& results) const;
    /// Lets go of what was not asked for since the last call.
    void finishFigure();

private:
    struct Read {
        std::shared_ptr<const Table> table;
        std::size_t cellCount = 0;
        std::optional<std::uint64_t> frame;  ///< whose vertices it holds
    };
    struct Store {
        std::map<std::pair<std::shared_ptr<const Results>, std::string>, Read> tables;
        std::map<std::tuple<std::shared_ptr<const Table>, std::size_t, double, bool>, std::shared_ptr<Places>>
            places;
    };

    Store current_;
    Store last_;
};

}  // namespace weft::ui
