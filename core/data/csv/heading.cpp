#include "core/data/csv/heading.hpp"

#include "core/data/csv/units.hpp"
#include "core/data/csv/words.hpp"

namespace weft::csv {
namespace {

using Titles = std::vector<std::string>;

/// Keeps "Force (N)" and "Force / N" together.
Titles withUnitsJoined(const Titles& words) {
    Titles titles;
    bool isOpen = false;
    for (const std::string& word : words) {
        const bool opens = word.starts_with('(') || word.starts_with('[');
        const bool followsName = !titles.empty() && titles.back().find_first_of("([") != 0;
        if (isOpen || (followsName && (opens || word == "/" || titles.back().ends_with(" /")))) {
            titles.back() += ' ' + word;
        } else {
            titles.push_back(word);
        }
        isOpen = (isOpen || opens) && !word.ends_with(')') && !word.ends_with(']');
    }
    return titles;
}

Titles splitAtWideGaps(std::string_view line) {
    Titles titles;
    for (line = trimmed(line); !line.empty();) {
        const std::size_t end = std::min({line.find("  "), line.find('\t'), line.size()});
        titles.emplace_back(line.substr(0, end));
        line = trimmed(line.substr(end));
    }
    return titles;
}

Titles titlesIn(const Row& row, const Pattern& pattern) {
    const std::string_view line = trimmed(row.text).substr(row.commentMark());
    Titles titles;
    for (const Cell& cell : row.cells) titles.push_back(cell.text());
    titles.front().erase(0, row.commentMark());
    titles.resize(row.width);
    // R's write.table gives its row names no title. Between commas, the extra cell may be half a number.
    const bool lacksLabel = pattern.hasQuotedLabel && pattern.separator != ',' && row[0].quoted &&
                            titles.size() + 1 == pattern.width;
    if (lacksLabel) titles.insert(titles.begin(), "");
    if (pattern.separator != kSpaces || lacksLabel) return titles;

    std::erase(titles, "");
    titles = withUnitsJoined(titles);
    return titles.size() == pattern.width ? titles : splitAtWideGaps(line);
}

/// As in a first row of data that says "error" throughout.
bool saysOneThing(const Row& row, const Pattern& pattern) {
    const std::vector<std::size_t>& columns = pattern.numberColumns;
    return columns.size() > 1 && std::all_of(columns.begin(), columns.end(), [&](std::size_t column) {
               return row[column].raw() == row[columns.front()].raw();
           });
}

}  // namespace

std::optional<Heading> headingOf(const Row& row, const Pattern& pattern) {
    Heading heading{.nameRow = &row, .titles = titlesIn(row, pattern)};
    Titles& titles = heading.titles;
    if (pattern.separator == kSpaces && titles.size() != pattern.width) return std::nullopt;

    const std::vector<std::size_t>& columns = pattern.numberColumns;
    const auto isNamed = [&](std::size_t column) {
        return column < titles.size() && !titles[column].empty();
    };
    const auto named = static_cast<std::size_t>(std::count_if(columns.begin(), columns.end(), isNamed));
    // An index in the first column often has no name.
    const bool lacksOnlyIndex =
        named > 0 && named + 1 == columns.size() && columns.front() == 0 && !isNamed(0);
    heading.isComplete = named == columns.size() || lacksOnlyIndex;
    const bool isEnough = heading.isComplete || (row.filledCount() >= 2 && 3 * named >= columns.size());
    return isEnough ? std::optional(heading) : std::nullopt;
}

bool isUnitRow(const Row& row, const Pattern& pattern) {
    std::size_t units = 0;
    std::size_t others = 0;
    for (const std::string& title : titlesIn(row, pattern)) {
        if (title.empty()) continue;
        const bool isUnit = isUnitCell(title);
        if (!isUnit && makeCell(title).kind == CellKind::Number) return false;
        ++(isUnit ? units : others);
    }
    return units > others;
}

Heading findHeading(const std::vector<const Row*>& above, const Pattern& pattern) {
    for (const bool amongComments : {false, true}) {
        for (std::size_t i = 0; i < above.size(); ++i) {
            if ((above[i]->commentMark() > 0) != amongComments) continue;
            std::optional<Heading> upper =
                i + 1 < above.size() ? headingOf(*above[i + 1], pattern) : std::nullopt;
            if (upper && !upper->isComplete) upper.reset();
            if (upper && isUnitRow(*above[i], pattern)) {
                upper->unitRow = above[i];
                for (const std::string& title : titlesIn(*above[i], pattern))
                    upper->units.push_back(unitIn(title));
                return *upper;
            }
            if (upper && saysOneThing(*above[i], pattern)) continue;
            if (auto heading = headingOf(*above[i], pattern)) return *heading;
        }
    }
    return {};
}

}  // namespace weft::csv
