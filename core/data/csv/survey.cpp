#include "core/data/csv/survey.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::csv {
namespace {

void add(Survey& survey, const Row& row) {
    const Cell& cell = row.cells[survey.column];
    survey.numbers += cell.kind == CellKind::Number;
    survey.texts += cell.kind == CellKind::Text;
    survey.gaps += cell.kind == CellKind::Missing;
    survey.longest = std::max<std::size_t>(survey.longest, cell.size);
    if (cell.reading == Reading::Any) return;
    const Row*& first = cell.reading == Reading::Point   ? survey.byPoint
                        : cell.reading == Reading::Comma ? survey.byComma
                                                         : survey.byEither;
    if (first == nullptr) first = &row;
}

/// 192.168.100.200 reads only as thousands, but says nothing of other columns.
bool showsDecimalMark(const Survey& survey, char mark) {
    const Row* row = mark == '.' ? survey.byPoint : survey.byComma;
    return !survey.isText() && row != nullptr &&
           (*row)[survey.column].raw().find(mark) != std::string_view::npos;
}

}  // namespace

std::vector<Survey> surveyColumns(const std::vector<const Row*>& body, std::size_t width) {
    std::vector<Survey> surveys(width);
    for (std::size_t i = 0; i < width; ++i) surveys[i].column = i;
    for (const Row* row : body) {
        for (std::size_t i = 0; i < row->cells.size(); ++i) add(surveys[i], *row);
    }
    return surveys;
}

char decimalMarkFor(const Survey& survey, const std::vector<Survey>& all, char separator, DecimalMark mark) {
    if (mark != DecimalMark::Detect || survey.byEither == nullptr)
        return mark == DecimalMark::Comma ? ',' : '.';
    bool point = survey.byPoint != nullptr;
    bool comma = survey.byComma != nullptr;
    if (!point && !comma) {
        point = std::any_of(all.begin(), all.end(),
                            [](const Survey& each) { return showsDecimalMark(each, '.'); });
        comma = std::any_of(all.begin(), all.end(),
                            [](const Survey& each) { return showsDecimalMark(each, ','); });
    }
    if (point != comma) return point ? '.' : ',';

    // Spreadsheets that group thousands with points separate with semicolons or tabs.
    const std::string_view example = (*survey.byEither)[survey.column].raw();
    const bool hasPoint = example.find('.') != std::string_view::npos;
    if (!comma && hasPoint && separator != ';' && separator != '\t') return '.';
    throw AmbiguousNumbers(fmt::format("line {}: the {} in {} may be a decimal mark or may group thousands",
                                       survey.byEither->line, hasPoint ? "point" : "comma",
                                       excerpt(example)));
}

}  // namespace weft::csv
