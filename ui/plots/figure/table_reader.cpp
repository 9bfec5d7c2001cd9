#include "ui/plots/figure/table_reader.hpp"

#include <utility>

#include "core/export/export_file.hpp"

namespace weft::ui {
namespace {

constexpr double kLargest = 1e150;  // beyond it, the arithmetic of drawing would overflow

std::size_t cellCount(const std::shared_ptr<const Table>& table) {
    return table ? (table->rowCount() + 1) * table->columns.size() : 0;
}

template <class Number>
void extend(Places& places, const std::vector<Number>& cells, double factor, bool logarithmic) {
    if (cells.size() < places.rows.size()) places = {};
    std::size_t row = places.rows.size();
    places.rows.resize(cells.size());
    for (; row < cells.size(); ++row) {
        double place = static_cast<double>(cells[row]) * factor;
        if (logarithmic && place <= 0) ++places.notPositive;
        if (logarithmic) place = std::log10(place);
        places.rows[row] = std::abs(place) < kLargest ? place : kNowhere;
        places.span.take(places.rows[row]);
    }
}

}  // namespace

std::vector<std::string> tableNames(const Results& results) {
    std::vector<std::string> names;
    for (const Table& outline : results.outlines()) names.push_back(outline.name);
    try {
        if (results.animation()) names.emplace_back(kVertexTable);
    } catch (const std::exception&) {
        names.emplace_back(kVertexTable);  // a plot of it says what is wrong
    }
    return names;
}

std::optional<std::size_t> findColumn(const Table& table, std::string_view name) {
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (table.columns[i].quantity.name == name) return i;
    }
    return std::nullopt;
}

std::shared_ptr<const Table> TableReader::table(const std::shared_ptr<const Results>& results,
                                                const std::string& name) {
    const std::pair key{results, name};
    if (const auto known = current_.tables.find(key); known != current_.tables.end())
        return known->second.table;
    Read read{results->table(name)};
    if (const auto frames = !read.table && name == kVertexTable ? results->animation() : std::nullopt) {
        read = last_.tables[key];
        if (read.frame != frames->last)
            read.table = std::make_shared<Table>(vertexTable(*frames->scene, frames->frame(frames->last)));
        read.frame = frames->last;
    }
    read.cellCount = cellCount(read.table);
    return (current_.tables[key] = read).table;
}

std::shared_ptr<const Places> TableReader::places(const std::shared_ptr<const Table>& table,
                                                  std::size_t column, double factor, bool logarithmic) {
    const std::tuple key{table, column, factor, logarithmic};
    std::shared_ptr<Places>& places = current_.places[key];
    if (!places) places = last_.places[key];
    if (!places) places = std::make_shared<Places>();
    const auto& cells = table->columns[column].cells;
    if (const auto* numbers = std::get_if<NumberCells>(&cells))
        extend(*places, *numbers, factor, logarithmic);
    if (const auto* counts = std::get_if<CountCells>(&cells)) extend(*places, *counts, factor, logarithmic);
    return places;
}

bool TableReader::outdatedBy(const Results& results) const {
    const auto changed = [&](const auto& entry) {
        const auto& [key, read] = entry;
        if (key.first.get() != &results) return false;
        if (key.second == kVertexTable && (read.frame || !read.table)) {
            const auto frames = results.animation();
            return frames && frames->last != read.frame;
        }
        const auto now = results.table(key.second);
        return now != read.table || cellCount(now) != read.cellCount;
    };
    try {
        return std::any_of(last_.tables.begin(), last_.tables.end(), changed);
    } catch (const std::exception&) {
        return true;  // the next figure says what is wrong
    }
}

void TableReader::finishFigure() {
    last_ = std::exchange(current_, {});
}

}  // namespace weft::ui
