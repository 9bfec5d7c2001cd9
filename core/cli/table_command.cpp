#include "core/cli/table_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/cli/readable_text.hpp"
#include "core/cli/terminal.hpp"
#include "core/data/csv.hpp"
#include "core/experiment/json_text.hpp"
#include "core/io/paths.hpp"

namespace weft::cli {
namespace {

Json factsOf(NumberCells cells) {
    const std::size_t gaps = std::erase_if(cells, [](double cell) { return std::isnan(cell); });
    Json facts{{"type", "number"}, {"gaps", gaps}};
    if (cells.empty()) return facts;
    const auto [least, most] = std::minmax_element(cells.begin(), cells.end());
    const double sum = std::accumulate(cells.begin(), cells.end(), 0.0);
    facts.update({{"min", *least}, {"max", *most}, {"mean", sum / static_cast<double>(cells.size())}});
    return facts;
}

/// A column is only made of these if it has one past 2^53.
Json factsOf(const CountCells& cells) {
    const auto [least, most] = std::minmax_element(cells.begin(), cells.end());
    return {
        {"type", "integer"}, {"gaps", 0}, {"min", std::to_string(*least)}, {"max", std::to_string(*most)}};
}

Json factsOf(const TextCells& cells) {
    return {{"type", "text"}, {"gaps", std::count(cells.begin(), cells.end(), "")}};
}

std::string rangeText(const Json& column) {
    const auto end = [&](const char* name) {
        const Json& value = column[name];
        return value.is_string() ? value.get<std::string>() : fmt::format("{}", value.get<double>());
    };
    std::string text = column["type"] == "text" ? "text"
                       : column.contains("min") ? end("min") + " to " + end("max")
                                                : "empty";
    if (const auto unit = column["unit"].get<std::string>(); !unit.empty()) text += " " + unit;
    const auto gaps = column["gaps"].get<std::size_t>();
    return gaps == 0 ? text : fmt::format("{}, {} {}", text, gaps, gaps == 1 ? "gap" : "gaps");
}

CsvContent readOrAsk(const std::string& file, const std::string& decimalMark) {
    try {
        return readCsv(pathFromUtf8(file), decimalMark.empty()      ? DecimalMark::Detect
                                           : decimalMark == "comma" ? DecimalMark::Comma
                                                                    : DecimalMark::Dot);
    } catch (const AmbiguousNumbers& error) {
        throw BadInput(
            fmt::format("{}; name the decimal mark with --decimal point or --decimal comma", error.what()));
    }
}

}  // namespace

std::string describeTable(const std::string& file, const std::string& decimalMark, bool asJson) {
    const CsvContent content = readOrAsk(file, decimalMark);
    const std::size_t rows = content.table.rowCount();
    Json columns = Json::array();
    Json ranges = Json::object();
    for (const Column& column : content.table.columns) {
        Json facts{{"name", column.quantity.name}, {"unit", column.quantity.unit}};
        facts.update(std::visit([](const auto& cells) { return factsOf(cells); }, column.cells));
        if (!asJson) ranges[column.quantity.name] = rangeText(facts);
        columns.push_back(std::move(facts));
    }
    if (asJson) return jsonText({{"rows", rows}, {"columns", columns}, {"notes", content.notes}}, 2) + "\n";
    for (const std::string& note : content.notes) printNote("weft: " + note);
    return readableText({{"rows", rows}, {"columns", ranges}});
}

}  // namespace weft::cli
