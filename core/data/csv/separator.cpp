#include "core/data/csv/separator.hpp"

#include <fmt/core.h>

#include "core/data/csv/layout.hpp"
#include "core/data/csv/units.hpp"
#include "core/data/csv/words.hpp"

namespace weft::csv {
namespace {

constexpr std::size_t kSampleRows = 2000;
/// Those that are least likely to be anything else come first.
constexpr std::array kSeparators{'\t', ';', '|', ',', kSpaces, kNoSeparator};

struct Candidate {
    char separator = ',';
    std::size_t support = 0;  ///< rows that it cuts into plausible data
};

/// What the wrong separator leaves of numbers, such as "5;2" of "1,5;2,5".
bool isDebris(const Cell& cell, char separator) {
    const std::string_view text = cell.raw();
    if (cell.quoted || (cell.kind == CellKind::Number && separator != ',')) return false;
    if (separator == kSpaces) return text.find_first_of(",;") != std::string_view::npos;
    return text.find_first_of(",;|\t ") != std::string_view::npos &&
           text.find_first_not_of("0123456789+-.eE,;|\t ") == std::string_view::npos;
}

std::size_t supportFor(const Rows& rows) {
    return std::count_if(rows.all().begin(), rows.all().end(), [&](const Row& row) {
        if ((row.width == 1 && rows.separator() != kNoSeparator) || row.text.starts_with("# ")) return false;
        bool hasNumber = false;
        for (const Cell& cell : row.cells) {
            if (isDebris(cell, rows.separator())) return false;
            hasNumber |= cell.kind == CellKind::Number;
        }
        return hasNumber;
    });
}

/// For a table without numbers.
char commonestSeparator(std::string_view text) {
    for (const char separator : {'\t', ';', ','}) {
        const Rows rows(text, separator, kSampleRows);
        const auto isCut = [](const Row& row) { return row.width > 1; };
        const auto cut = static_cast<std::size_t>(std::count_if(rows.all().begin(), rows.all().end(), isCut));
        if (2 * cut > rows.all().size()) return separator;
    }
    return kNoSeparator;
}

bool explainsNames(std::string_view text, char separator) {
    const Rows rows(text, separator, kSampleRows);
    const Heading heading = findLayout(rows).heading;
    if (!heading.isComplete) return false;
    // "Force, N" may well be one title.
    return separator != ',' || heading.titles.size() != 2 || quantityOf(heading.nameRow->text).unit.empty() ||
           !looksLikeUnit(heading.titles.back());
}

/// Commas and spaces also occur inside numbers, so `rival` cuts the same rows into fewer cells.
char settle(std::string_view text, char separator, char rival, DecimalMark mark) {
    if (separator == ',' && mark == DecimalMark::Comma) return rival;
    if (explainsNames(text, separator)) return separator;
    const bool rivalHasNames = explainsNames(text, rival);
    if (separator != ',') return rivalHasNames ? rival : separator;

    const Rows rows(text, rival, kSampleRows);
    const std::vector<const Row*> body = findLayout(rows).body;
    const auto hasDecimalComma = [](const Row* row) { return row->cells.back().reading == Reading::Comma; };
    if (mark == DecimalMark::Dot) {
        return rivalHasNames && std::none_of(body.begin(), body.end(), hasDecimalComma) ? rival : separator;
    }
    const Rows cut(text, separator, kSampleRows);
    if (rivalHasNames && !findLayout(cut).heading.isComplete) return rival;
    const auto withComma = std::find_if(body.begin(), body.end(), [](const Row* row) {
        return row->text.find(',') != std::string_view::npos;
    });
    if (withComma == body.end()) return rival;
    throw AmbiguousNumbers(
        fmt::format("line {}: the comma in {} may be a decimal mark or may separate columns",
                    (*withComma)->line, excerpt((*withComma)->text)));
}

}  // namespace

char findSeparator(std::string_view text, DecimalMark mark) {
    std::vector<Candidate> candidates;
    std::size_t most = 0;
    for (const char separator : kSeparators) {
        candidates.push_back({separator, supportFor(Rows(text, separator, kSampleRows))});
        most = std::max(most, candidates.back().support);
    }
    if (most == 0) return commonestSeparator(text);

    const auto first = std::find_if(candidates.begin(), candidates.end(),
                                    [&](const Candidate& each) { return 2 * each.support > most; });
    if (first->separator != ',' && first->separator != kSpaces) return first->separator;
    const auto rival = std::find_if(first + 1, candidates.end(),
                                    [&](const Candidate& each) { return each.support >= first->support; });
    return rival == candidates.end() ? first->separator
                                     : settle(text, first->separator, rival->separator, mark);
}

}  // namespace weft::csv
