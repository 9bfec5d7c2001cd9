#include "core/data/csv/cell.hpp"

#include "core/data/csv/units.hpp"
#include "core/data/csv/words.hpp"
#include "core/data/unicode.hpp"

namespace weft::csv {
namespace {

constexpr char kWideFormsLead = '\xEF';  // in UTF-8
constexpr std::size_t kLongestGapWord = 9;
constexpr std::string_view kGapWords =
    " nan -nan +nan -nan(ind) na n/a n.a. n.d. null none missing - -- --- – — ? . "
    "#n/a #div/0! #value! #num! #ref! #name? #null! #nv #wert! #zahl! ";

class NumeralReader {
public:
    NumeralReader(std::string_view text, char decimalMark, Numeral& numeral)
        : rest_(text), decimalMark_(decimalMark), numeral_(numeral) {}

    bool read() {
        // Spreadsheets' formats for accounts show -5 as (5) or 5-.
        if (rest_.ends_with('-') || (rest_.ends_with(')') && take(rest_, "("))) {
            rest_.remove_suffix(1);
            put('-');
        } else {
            sign();
        }
        if (rest_.empty()) return false;
        if (!isDigit(rest_.front()) && rest_.front() != decimalMark_) return infinity();
        const bool startsWithZero = rest_.front() == '0';
        const std::size_t whole = digits();
        const bool grouped = whole >= 1 && whole <= 3 && !startsWithZero && groups();
        if (take(rest_, {&decimalMark_, 1})) {
            put('.');
            // "5." is a number, but "5," is a number and a separator.
            if (digits() == 0 && (whole == 0 || decimalMark_ == ',')) return false;
        }
        return (grouped || exponent()) && unit();
    }

private:
    void put(char letter) { numeral_.letters[numeral_.size++] = letter; }

    bool sign() {
        if (take(rest_, "-") || take(rest_, "−") || take(rest_, "–")) {
            put('-');
            return true;
        }
        return take(rest_, "+");
    }

    bool infinity() {
        if (!isListed(lowerCase(rest_), " inf infinity ∞ ")) return false;
        for (const char letter : {'i', 'n', 'f'}) put(letter);
        return true;
    }

    std::size_t digits() {
        std::size_t count = 0;
        while (count < rest_.size() && isDigit(rest_[count])) put(rest_[count++]);
        rest_.remove_prefix(count);
        return count;
    }

    bool groups() {
        bool any = false;
        while (takeGroupMark()) any = digits() > 0;
        return any;
    }

    /// Only one that exactly three digits follow.
    bool takeGroupMark() {
        if (rest_.empty() || rest_.front() == decimalMark_) return false;
        for (const std::string_view mark : {",", ".", "'", " ", "’", "\u00A0", "\u2009", "\u202F"}) {
            std::string_view after = rest_;
            if (!take(after, mark)) continue;
            if (std::find_if_not(after.begin(), after.end(), isDigit) - after.begin() != 3) return false;
            rest_ = after;
            return true;
        }
        return false;
    }

    /// False if it is malformed. Fortran's has a D, and always a sign.
    bool exponent() {
        const bool isFortran = take(rest_, "D") || take(rest_, "d");
        if (!isFortran && !take(rest_, "e") && !take(rest_, "E")) return true;
        put('e');
        return (sign() || !isFortran) && digits() > 0;
    }

    /// A letter straight after the digits more often makes a label, such as 5A.
    bool unit() {
        if (rest_.empty()) return true;
        const std::string_view unit = trimmed(rest_);
        numeral_.unit = unit;
        return (unit.size() < rest_.size() || unit == "%" || unit.starts_with("°")) && looksLikeUnit(unit);
    }

    std::string_view rest_;
    char decimalMark_;
    Numeral& numeral_;
};

}  // namespace

std::optional<Numeral> readNumeral(std::string_view text, char decimalMark) {
    std::string narrow;
    if (text.find(kWideFormsLead) != std::string_view::npos) text = narrow = withNarrowForms(text);
    text = trimmed(text);
    Numeral numeral;
    if (text.size() >= numeral.letters.size() || !NumeralReader(text, decimalMark, numeral).read()) {
        return std::nullopt;
    }
    return numeral;
}

Cell makeCell(std::string_view raw, bool quoted) {
    const std::string_view text = trimmed(raw);
    if (!quoted) raw = text;
    Cell cell{raw.data(), static_cast<std::uint32_t>(raw.size()), CellKind::Empty, Reading::Any, quoted};
    if (text.empty()) return cell;

    const bool hasMark = std::any_of(text.begin(), text.end(), [](char c) { return c == '.' || c == ','; });
    const bool byPoint = readNumeral(text, '.').has_value();
    const bool byComma = hasMark && readNumeral(text, ',');
    if (byPoint || byComma) {
        cell.kind = CellKind::Number;
        if (hasMark) cell.reading = !byComma ? Reading::Point : byPoint ? Reading::Either : Reading::Comma;
    } else {
        const bool isGap = text.size() <= kLongestGapWord && isListed(lowerCase(text), kGapWords);
        cell.kind = isGap ? CellKind::Missing : CellKind::Text;
    }
    return cell;
}

std::string Cell::text() const {
    std::string text;
    for (std::size_t at = 0; at < size; ++at) {
        text += start[at];
        if (quoted && start[at] == '"') ++at;
    }
    if (text.starts_with('\'') && needsApostrophe(text)) text.erase(0, 1);
    return text;
}

bool needsApostrophe(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (text.find_first_of("\t\r") == 0) return true;
    if (first == std::string_view::npos) return false;
    return text.find_first_of("=+-@") == first || makeCell(text).kind == CellKind::Number ||
           makeCell(text).kind == CellKind::Missing;
}

}  // namespace weft::csv
