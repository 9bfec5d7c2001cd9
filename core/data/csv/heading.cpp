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
    if (pattern.separator != kSpaces) return titles;

    std::erase(titles, "");
    titles = withUnitsJoined(titles);
    return titles.size() == pattern.width ? titles : splitAtWideGaps(line);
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
            const bool hasUnits = i + 1 < above.size() && isUnitRow(*above[i], pattern);
            if (auto heading = hasUnits ? headingOf(*above[i + 1], pattern) : std::nullopt) {
                heading->unitRow = above[i];
                for (const std::string& title : titlesIn(*above[i], pattern))
                    heading->units.push_back(unitIn(title));
                return *heading;
            }
            if (auto heading = headingOf(*above[i], pattern)) return *heading;
        }
    }
    return {};
}

}  // namespace weft::csv
