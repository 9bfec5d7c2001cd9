#include "core/data/csv/columns.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>
#include <set>

#include "core/data/csv/survey.hpp"
#include "core/data/csv/units.hpp"
#include "core/data/csv/words.hpp"

namespace weft::csv {
namespace {

constexpr std::size_t kMostColumns = 16'384;
/// Counts each text as long as its column's longest, and each gap as a number, which is how .npy holds them.
constexpr std::size_t kMostBytes = std::size_t{1} << 30;
constexpr std::uint64_t kLargestExactInteger = std::uint64_t{1} << 53;
constexpr std::size_t kDigitsAlwaysExact = 15;
constexpr double kGap = std::numeric_limits<double>::quiet_NaN();

using Body = std::vector<const Row*>;

/// Rows that call for the same note.
struct Occurrences {
    std::size_t count = 0;
    const Row* first = nullptr;

    void add(const Row* row) {
        if (count++ == 0) first = row;
    }
    [[nodiscard]] std::string where() const {
        return fmt::format("line {}{}", first->line, count > 1 ? fmt::format(" and {} more", count - 1) : "");
    }
};

template <typename Number>
std::optional<Number> parse(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<Numeral> numeralOf(const Cell& cell, char doubtfulMark) {
    if (cell.kind != CellKind::Number) return std::nullopt;
    return readNumeral(cell.raw(), cell.reading == Reading::Either  ? doubtfulMark
                                   : cell.reading == Reading::Comma ? ','
                                                                    : '.');
}

bool isLongInteger(std::string_view text) {
    take(text, "-");
    return text.size() > kDigitsAlwaysExact && std::all_of(text.begin(), text.end(), isDigit) &&
           parse<std::uint64_t>(text).value_or(kLargestExactInteger + 1) > kLargestExactInteger;
}

class ColumnReader {
public:
    ColumnReader(const Body& body, const Survey& survey, Quantity quantity, std::vector<std::string>& notes)
        : body_(body), survey_(survey), column_{std::move(quantity)}, notes_(notes) {}

    Column readText() {
        TextCells& cells = column_.cells.emplace<TextCells>();
        cells.reserve(body_.size());
        for (const Row* row : body_) cells.push_back(cellOf(row).text());
        return std::move(column_);
    }

    Column readNumbers(char mark) {
        NumberCells& cells = column_.cells.emplace<NumberCells>();
        cells.reserve(body_.size());
        for (const Row* row : body_) cells.push_back(valueOf(row, mark));
        if (units_.size() > 1) {
            note("has numbers in different units, and is kept as text");
            return readText();
        }
        if (!units_.empty() && !units_.begin()->empty()) column_.quantity.unit = *units_.begin();
        if (longIntegers_.count > 0 && !readCounts(mark)) {
            note("has integers past 2^53 among other values, and they are rounded: " + longIntegers_.where());
        }
        noteAssumptions(mark);
        return std::move(column_);
    }

    void visitNumbers(std::size_t column, char mark, const NumberVisitor& visit) const {
        for (const Row* row : body_) {
            const Cell cell = cellOf(row);
            const std::optional<Numeral> numeral = numeralOf(cell, mark);
            visit(column, row->line,
                  numeral                       ? numeral->text()
                  : cell.kind == CellKind::Text ? cell.raw()
                                                : "nan");
        }
    }

private:
    [[nodiscard]] Cell cellOf(const Row* row) const { return (*row)[survey_.column]; }

    void note(const std::string& remark) { notes_.push_back(excerpt(column_.quantity.name) + " " + remark); }

    double valueOf(const Row* row, char mark) {
        const Cell cell = cellOf(row);
        const std::optional<Numeral> numeral = numeralOf(cell, mark);
        const std::optional<double> value = numeral ? parse<double>(numeral->text()) : std::nullopt;
        if (!value) {
            if (numeral || cell.kind == CellKind::Text) unreadable_.add(row);
            return kGap;
        }
        if (isLongInteger(numeral->text())) longIntegers_.add(row);
        if (cell.raw().starts_with('(')) bracketed_.add(row);
        // Zero is zero in any unit.
        const std::string& unit = numeral->unit.empty() ? column_.quantity.unit : numeral->unit;
        if (*value != 0 || !numeral->unit.empty()) units_.insert(unit);
        return *value;
    }

    bool readCounts(char mark) {
        CountCells counts;
        counts.reserve(body_.size());
        for (const Row* row : body_) {
            const std::optional<Numeral> numeral = numeralOf(cellOf(row), mark);
            const auto count = numeral ? parse<std::uint64_t>(numeral->text()) : std::nullopt;
            if (!count) return false;
            counts.push_back(*count);
        }
        column_.cells = std::move(counts);
        return true;
    }

    void noteAssumptions(char mark) {
        if (unreadable_.count > 0) {
            note(fmt::format("has a gap for what is not a number, such as {}: {}",
                             excerpt(cellOf(unreadable_.first).raw()), unreadable_.where()));
        }
        if (bracketed_.count > 0)
            note("has numbers in brackets, which are read as negative: " + bracketed_.where());
        if (survey_.byPoint != nullptr && survey_.byComma != nullptr) {
            note(fmt::format("has both decimal points and decimal commas: lines {} and {}",
                             survey_.byPoint->line, survey_.byComma->line));
        }
        if (survey_.byEither == nullptr) return;
        const Cell doubtful = cellOf(survey_.byEither);
        if (doubtful.raw().find(mark) == std::string_view::npos) {
            note(fmt::format("groups thousands: {} is read as {}", excerpt(doubtful.raw()),
                             numeralOf(doubtful, mark)->text()));
        }
    }

    const Body& body_;
    const Survey& survey_;
    Column column_;
    std::vector<std::string>& notes_;
    std::set<std::string> units_;
    Occurrences bracketed_;
    Occurrences unreadable_;
    Occurrences longIntegers_;
};

/// Refuses rows whose cells may have slipped into other columns.
std::size_t checkedWidth(const Layout& layout, char separator, std::vector<std::string>& notes) {
    const std::size_t named = layout.heading.titles.size();
    const std::size_t usual = named > 0 ? named : layout.body.front()->width;
    std::size_t width = named;
    Occurrences shortRows;
    Occurrences longRows;
    for (const Row* row : layout.body) {
        const bool isLong = row->cells.size() > usual;
        if (separator == kSpaces ? row->width != usual : isLong && separator == ',') {
            throw BadInput(fmt::format(
                "line {} has {} cells where {} are expected; {}", row->line, row->cells.size(), usual,
                separator == ',' ? "put quotes around a cell that holds a comma, or separate with semicolons"
                                 : "between spaces, write nan for a gap and put quotes around text"));
        }
        if (row->width < (named > 0 ? layout.heading.nameRow->cells.size() : usual) && separator != kSpaces) {
            shortRows.add(row);
        }
        if (isLong) longRows.add(row);
        width = std::max(width, row->cells.size());
    }
    if (width > kMostColumns) throw BadInput(fmt::format("it passes the limit of {} columns", kMostColumns));
    if (shortRows.count > 0)
        notes.push_back("rows that end early are filled with gaps: " + shortRows.where());
    if (longRows.count > 0)
        notes.push_back("cells past the end of the heading get columns of their own: " + longRows.where());
    return width;
}

void requireRoom(const std::vector<Survey>& surveys, std::size_t rows) {
    std::size_t rowBytes = 0;
    for (const Survey& survey : surveys) {
        if (!survey.isBlank())
            rowBytes += survey.isText() ? survey.longest * sizeof(char32_t) : sizeof(double);
    }
    if (rows * rowBytes > kMostBytes) throw BadInput("as a table, it passes the limit of 1 GiB");
}

Quantity quantityAt(const Heading& heading, std::size_t column) {
    std::string title = column < heading.titles.size() ? heading.titles[column] : "";
    std::erase(title, '\r');
    std::replace(title.begin(), title.end(), '\n', ' ');
    const bool hasOwnUnit = column < heading.units.size() && !heading.units[column].empty();
    Quantity quantity = quantityOf(title);
    if (hasOwnUnit && quantity.unit != heading.units[column]) {
        quantity = {std::string(trimmed(title)), heading.units[column]};
    }
    return quantity;
}

void makeNamesDistinct(CsvContent& content) {
    std::set<std::string> names;
    for (const Column& column : content.table.columns) names.insert(column.quantity.name);
    std::map<std::string, std::size_t> uses;
    for (Column& column : content.table.columns) {
        const std::string name = column.quantity.name;
        std::size_t& number = uses[name];
        if (++number == 1) continue;
        while (!names.insert(column.quantity.name = fmt::format("{} {}", name, number)).second) ++number;
        content.notes.push_back(
            fmt::format("a repeated {} is named {}", excerpt(name), excerpt(column.quantity.name)));
    }
}

}  // namespace

void readColumns(const Layout& layout, char separator, DecimalMark mark, CsvContent& content,
                 const NumberVisitor& visit) {
    const std::vector<Survey> surveys =
        surveyColumns(layout.body, checkedWidth(layout, separator, content.notes));
    requireRoom(surveys, layout.body.size());
    std::vector<Column>& columns = content.table.columns;
    for (const Survey& survey : surveys) {
        Quantity quantity = quantityAt(layout.heading, survey.column);
        if (quantity.name.empty() && survey.isBlank()) continue;
        if (quantity.name.empty()) quantity.name = fmt::format("column {}", columns.size() + 1);
        ColumnReader reader(layout.body, survey, std::move(quantity), content.notes);
        columns.push_back(survey.isText()
                              ? reader.readText()
                              : reader.readNumbers(decimalMarkFor(survey, surveys, separator, mark)));
        if (visit && !std::holds_alternative<TextCells>(columns.back().cells))
            reader.visitNumbers(columns.size() - 1, decimalMarkFor(survey, surveys, separator, mark), visit);
    }
    makeNamesDistinct(content);
}

}  // namespace weft::csv
