#include "core/data/csv/layout.hpp"

#include <map>
#include <set>

#include "core/data/csv/words.hpp"
#include "core/data/unicode.hpp"

namespace weft::csv {
namespace {

/// How many rows of words over the data may hold the names.
constexpr std::size_t kHeadingReach = 4;
constexpr std::string_view kSummaryWords =
    " total totals subtotal sum mean average avg median min max minimum maximum std stdev sd count "
    "summe gesamt mittelwert somme moyenne totale totaal suma ";

/// The commonest places of numbers. Wide rows count for more, so that many settings ("Gain;5") do not
/// outvote a short table.
Pattern commonestPattern(const Rows& rows) {
    struct Votes {
        double weight = 0;
        const Row* last = nullptr;
    };
    std::map<std::vector<std::size_t>, Votes> votes;
    std::vector<std::size_t> columns;
    for (const Row& row : rows.all()) {
        columns.clear();
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            if (row.cells[i].kind == CellKind::Number) columns.push_back(i);
        }
        if (columns.empty()) continue;
        const auto count = static_cast<double>(columns.size());
        const bool hasWords = row.filledCount() > columns.size();
        Votes& vote = votes[columns];
        vote.weight += count * count * (row.commentMark() > 0 ? 1e-6 : hasWords ? 0.5 : 1);
        vote.last = &row;
    }
    const auto best = std::max_element(votes.begin(), votes.end(), [](const auto& a, const auto& b) {
        return a.second.weight < b.second.weight;
    });
    if (best == votes.end()) return {};
    const Row& example = *best->second.last;
    return {rows.separator(), best->first, example.cells.size(), example[0].quoted && !example[1].quoted};
}

/// Without numbers to go by, the names are the first row that is as wide as any.
Layout layoutOfText(const Rows& rows) {
    const std::vector<Row>& all = rows.all();
    auto row = std::max_element(all.begin(), all.end(),
                                [](const Row& a, const Row& b) { return a.width < b.width; });
    Layout layout{headingOf(*row, {}).value_or(Heading{})};
    while (++row != all.end()) layout.body.push_back(&*row);
    return layout;
}

/// A program that quotes its text but not its numbers, as `writeCsv` does, adds no totals.
bool isSummary(const Row& row) {
    const auto label = std::find_if(row.cells.begin(), row.cells.end(),
                                    [](const Cell& cell) { return cell.kind != CellKind::Empty; });
    const auto isBare = [](const Cell& cell) { return cell.kind != CellKind::Empty && !cell.quoted; };
    if (label->kind != CellKind::Text || (label->quoted && std::any_of(label, row.cells.end(), isBare)))
        return false;
    const std::string words = lowerCase(label->raw());
    return isListed(words.substr(0, words.find_last_not_of(":.") + 1), kSummaryWords) ||
           words == "grand total";
}

class LayoutFinder {
public:
    LayoutFinder(const Rows& rows, Pattern pattern) : rows_(rows.all()), pattern_(std::move(pattern)) {}

    Layout find() {
        findLongestTable();
        extendUpwards();
        while (end_ < rows_.size() && (continuesData(rows_[end_]) || isComment(rows_[end_]))) ++end_;
        for (std::size_t i = begin_; i < end_; ++i) {
            if (!isInterruption(rows_[i])) layout_.body.push_back(&rows_[i]);
        }
        dropTotals();
        return std::move(layout_);
    }

private:
    /// Among the columns of numbers.
    [[nodiscard]] std::size_t count(const Row& row, CellKind kind) const {
        return std::count_if(pattern_.numberColumns.begin(), pattern_.numberColumns.end(),
                             [&](std::size_t column) { return row[column].kind == kind; });
    }

    [[nodiscard]] bool isTypical(const Row& row) const {
        return count(row, CellKind::Number) == pattern_.numberColumns.size() && !isComment(row);
    }

    [[nodiscard]] bool isWords(const Row& row) const {
        const bool hasText = count(row, CellKind::Text) > 0;
        if (count(row, CellKind::Number) > 0) return hasText && isUnitRow(row, pattern_);
        return hasText || (count(row, CellKind::Missing) > 0 && isUnitRow(row, pattern_));
    }

    /// "#1" in a column of labels is data.
    [[nodiscard]] bool isComment(const Row& row) const {
        return row.commentMark() > 0 &&
               (count(row, CellKind::Text) > 0 || count(row, CellKind::Number) == 0 ||
                row[0].size == row.commentMark() || row[0].raw()[1] == ' ');
    }

    [[nodiscard]] bool startsWithWord(const Row& row) const {
        return row[pattern_.numberColumns.front()].kind == CellKind::Text;
    }

    [[nodiscard]] bool continuesData(const Row& row) const {
        if (isComment(row) || startsWithWord(row) || isWords(row)) return false;
        return count(row, CellKind::Empty) < pattern_.numberColumns.size() || row.filledCount() >= 2;
    }

    /// A new table starts at new names that follow a blank line or narrower rows.
    void findLongestTable() {
        std::set<std::string_view> headings;
        std::size_t begin = 0;
        std::size_t length = 0;
        std::size_t longest = 0;
        std::size_t width = 0;
        bool isApart = false;
        bool isNew = false;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Row& row = rows_[i];
            // In a file with a blank line after every row, none of them sets anything apart.
            isApart |= row.afterBlank && i + 1 < rows_.size() && !rows_[i + 1].afterBlank;
            if (!isTypical(row)) {
                const bool isHeading = isWords(row) && !isComment(row) && headingOf(row, pattern_);
                isNew |=
                    isHeading && headings.insert(row.text).second && (isApart || row.cells.size() > width);
                continue;
            }
            if (isNew) length = 0;
            if (length++ == 0) begin = i;
            if (length > longest) std::tie(longest, begin_, end_) = std::tuple(length, begin, i + 1);
            width = row.cells.size();
            isApart = isNew = false;
        }
    }

    void extendUpwards() {
        std::vector<const Row*> above;
        const Row* numberedNames = nullptr;  // such as "Time;1;2;3"
        std::size_t wordRows = 0;
        for (std::size_t i = begin_; i-- > 0 && wordRows < kHeadingReach;) {
            const Row& row = rows_[i];
            if (isComment(row)) {
                if (above.size() < kHeadingReach) above.push_back(&row);
            } else if (isWords(row)) {
                above.push_back(&row);
                ++wordRows;
            } else if (wordRows > 0) {
                break;
            } else if (numberedNames == nullptr && startsWithWord(row) && count(row, CellKind::Empty) == 0) {
                numberedNames = &row;
            }
        }
        Heading& heading = layout_.heading = findHeading(above, pattern_);
        if (numberedNames != nullptr && (!heading.isComplete || numberedNames->afterBlank)) {
            heading = headingOf(*numberedNames, pattern_).value_or(heading);
        }
        if (const Row* last = heading.unitRow != nullptr ? heading.unitRow : heading.nameRow) {
            begin_ = last - rows_.data() + 1;
        } else {
            while (begin_ > 0 && continuesData(rows_[begin_ - 1])) --begin_;
        }
    }

    /// A comment, a remark on a line of its own, or the heading again.
    [[nodiscard]] bool isInterruption(const Row& row) const {
        if (isComment(row)) return true;
        for (const Row* heading : {layout_.heading.nameRow, layout_.heading.unitRow}) {
            if (heading != nullptr && heading->text == row.text) return true;
        }
        if (pattern_.width == 1 || count(row, CellKind::Number) + count(row, CellKind::Missing) > 0)
            return false;
        const bool isAlone = row.cells.size() == 1 && (row.width == 1 || startsWithWord(row));
        return isAlone || (pattern_.separator == kSpaces && row.width != pattern_.width);
    }

    void dropTotals() {
        std::vector<const Row*>& body = layout_.body;
        const auto summary = [](const Row* row) { return isSummary(*row); };
        const auto summaries = static_cast<std::size_t>(std::count_if(body.begin(), body.end(), summary));
        if (summaries > 0 && 2 * summaries <= body.size()) std::erase_if(body, summary);

        // A sum without a label is the one row, and the last, that leaves the first column empty.
        const auto isUnlabelled = [](const Row* row) {
            return (*row)[0].kind == CellKind::Empty && !(*row)[0].quoted;
        };
        if (body.size() > 2 && std::find_if(body.begin(), body.end(), isUnlabelled) == body.end() - 1)
            body.pop_back();
    }

    const std::vector<Row>& rows_;
    Pattern pattern_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    Layout layout_;
};

}  // namespace

Layout findLayout(const Rows& rows) {
    Pattern pattern = commonestPattern(rows);
    Layout layout = pattern.numberColumns.empty() ? Layout{} : LayoutFinder(rows, std::move(pattern)).find();
    return layout.body.empty() ? layoutOfText(rows) : layout;
}

}  // namespace weft::csv
