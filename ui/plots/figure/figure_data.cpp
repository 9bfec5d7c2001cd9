#include "ui/plots/figure/figure_data.hpp"

#include <set>

namespace weft::ui {
namespace {

void lengthen(Column& column, std::size_t rows) {
    if (column.size() == rows) return;
    if (const auto* counts = std::get_if<CountCells>(&column.cells)) {
        // A count cannot be empty, and a double would round a large one.
        const bool exact =
            std::all_of(counts->begin(), counts->end(), [](std::uint64_t each) { return each >> 53U == 0; });
        TextCells digits;
        for (std::size_t row = 0; !exact && row < counts->size(); ++row)
            digits.push_back(std::to_string((*counts)[row]));
        column.cells = exact ? decltype(column.cells)(NumberCells(counts->begin(), counts->end())) : digits;
    }
    if (auto* numbers = std::get_if<NumberCells>(&column.cells)) numbers->resize(rows, kNowhere);
    if (auto* texts = std::get_if<TextCells>(&column.cells)) texts->resize(rows);
}

}  // namespace

Table dataOf(const Figure& figure) {
    const bool sourcesVary = std::any_of(figure.curves.begin(), figure.curves.end(), [&](const Curve& each) {
        return each.source != figure.curves[0].source;
    });
    Table data;
    std::set<std::pair<std::size_t, const Column*>> taken;
    std::set<std::string> names;
    std::size_t rows = 0;
    for (const Curve& curve : figure.curves) {
        for (const auto& index : curve.columns) {
            if (!index || !taken.emplace(curve.source, &curve.table->columns[*index]).second) continue;
            Column& column = data.columns.emplace_back(curve.table->columns[*index]);
            const std::string name = (sourcesVary ? curve.sourceName + ": " : "") + column.quantity.name;
            column.quantity.name = name;
            for (int repeat = 2; !names.insert(column.quantity.name).second; ++repeat)
                column.quantity.name = name + ' ' + std::to_string(repeat);
            rows = std::max(rows, column.size());
        }
    }
    for (Column& column : data.columns) lengthen(column, rows);
    return data;
}

}  // namespace weft::ui
