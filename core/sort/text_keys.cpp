#include "core/sort/text_keys.hpp"

#include <fmt/format.h>

#include "core/data/csv/rows.hpp"
#include "core/io/paths.hpp"
#include "core/io/read_file.hpp"
#include "core/sort/key_text.hpp"

namespace weft::sort {
namespace {

/// Takes a number's line and its text, and says whether to go on.
using Visit = std::function<bool(std::uint64_t line, std::string_view text)>;

struct Misfit {
    std::uint64_t line = 0;
    std::string text;
};

KeySource keysFrom(const std::function<void(const Visit&)>& forEachNumber, const KeyFile& file) {
    const std::vector<KeyType> types =
        file.type ? std::vector{*file.type} : std::vector{KeyType::I64, KeyType::U64, KeyType::F64};
    KeySource source;
    std::vector<std::uint64_t> keys;
    std::optional<Misfit> misfit;
    for (const KeyType type : types) {
        if (misfit && isFloat(type)) {
            source.notes.push_back(fmt::format("the keys are read as f64, since line {} has {}", misfit->line,
                                               csv::excerpt(misfit->text)));
        }
        source.type = type;
        keys.clear();
        std::optional<Misfit> found;
        forEachNumber([&](std::uint64_t line, std::string_view text) {
            const std::optional<std::uint64_t> key = readKey(text, type);
            key ? keys.push_back(*key) : void(found = {line, std::string(text)});
            return key.has_value();
        });
        // Of the integer types, the one that gets further names the number to blame.
        if (!found || !misfit || isFloat(type) || found->line > misfit->line) misfit = found;
        if (!misfit) break;
    }
    if (misfit) {
        throw BadInput(fmt::format("{}, line {}: {} {}", utf8(file.path), misfit->line,
                                   csv::excerpt(misfit->text), whyNoKey(misfit->text, source.type)));
    }
    source.count = keys.size();
    source.read = [all = std::move(keys), done = std::size_t{0}](std::span<std::uint64_t> next) mutable {
        std::copy_n(all.data() + done, next.size(), next.begin());
        done += next.size();
    };
    return source;
}

bool isSeparator(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r' || letter == ';' ||
           letter == '[' || letter == ']';
}

/// A comma between digits may part numbers, group thousands or mark decimals, so only the user can tell.
bool visitWord(std::string_view word, std::uint64_t line, const KeyFile& file, const Visit& visit) {
    if (word.ends_with(',')) word.remove_suffix(1);
    if (file.mark == DecimalMark::Comma) {
        const std::optional<csv::Numeral> numeral = csv::readNumeral(word, ',');
        return word.empty() || visit(line, numeral && numeral->unit.empty() ? numeral->text() : word);
    }
    for (std::size_t comma = word.find(','); comma != std::string_view::npos; comma = word.find(',')) {
        if (file.mark == DecimalMark::Detect) {
            throw BadInput(
                fmt::format("{}, line {}: {} has a comma; set decimal_mark to point if commas part the keys, "
                            "or to comma, or give a column to read a table",
                            utf8(file.path), line, csv::excerpt(word)));
        }
        if (!visit(line, word.substr(0, comma))) return false;
        word.remove_prefix(comma + 1);
    }
    return word.empty() || visit(line, word);
}

void forEachWord(std::string_view text, const KeyFile& file, const Visit& visit) {
    std::uint64_t line = 1;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.front() == '#') {
            length = std::min(text.find_first_of("\r\n"), text.size());
        } else if (isSeparator(text.front())) {
            line += text.front() == '\n' || (text.front() == '\r' && !text.starts_with("\r\n")) ? 1 : 0;
        } else {
            length = std::find_if(text.begin(), text.end(), isSeparator) - text.begin();
            if (!visitWord(text.substr(0, length), line, file, visit)) return;
        }
        text.remove_prefix(length);
    }
}

[[noreturn]] void refuseColumn(const Table& table, const KeyFile& file) {
    std::vector<std::string> usable;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        if (!std::holds_alternative<TextCells>(table.columns[index].cells))
            usable.push_back(
                fmt::format("{} for {}", index + 1, csv::excerpt(table.columns[index].quantity.name)));
    }
    if (usable.empty()) throw BadInput(fmt::format("{}: no column holds numbers", utf8(file.path)));
    throw BadInput(fmt::format("column is {}, but must be one with numbers in {}: {}",
                               file.column.value_or(0), utf8(file.path), fmt::join(usable, ", ")));
}

}  // namespace

KeySource keysOfText(const KeyFile& file) {
    const std::string text = readTextFile(file.path);
    if (text.find('\0') != std::string::npos)
        throw BadInput(fmt::format("{}: it is not text; a file of raw keys is named .bin", utf8(file.path)));
    return keysFrom([&](const Visit& visit) { forEachWord(text, file, visit); }, file);
}

KeySource keysOfColumn(const KeyFile& file) {
    std::optional<std::size_t> chosen = file.column;
    std::vector<std::pair<std::uint32_t, std::string>> cells;
    CsvContent content;
    try {
        content =
            readCsv(file.path, file.mark, [&](std::size_t column, std::uint32_t line, std::string_view text) {
                if (!chosen) chosen = column + 1;
                if (chosen == column + 1) cells.emplace_back(line, text);
            });
    } catch (const AmbiguousNumbers& error) {
        throw BadInput(fmt::format("{}. Set decimal_mark to point or comma", error.what()));
    }
    const std::vector<Column>& columns = content.table.columns;
    if (cells.empty() && content.table.rowCount() > 0) refuseColumn(content.table, file);

    const auto forEachCell = [&](const Visit& visit) {
        for (const auto& [line, text] : cells) {
            if (!visit(line, text)) return;
        }
    };
    KeySource source = keysFrom(forEachCell, file);
    if (!file.column && chosen && columns.size() > 1) {
        source.notes.push_back(fmt::format("the keys are column {}, {}", *chosen,
                                           csv::excerpt(columns[*chosen - 1].quantity.name)));
    }
    // What is said of rounding is about the table's own doubles.
    std::erase_if(content.notes,
                  [](const std::string& note) { return note.find("2^53") != std::string::npos; });
    source.notes.insert(source.notes.end(), content.notes.begin(), content.notes.end());
    return source;
}

}  // namespace weft::sort
