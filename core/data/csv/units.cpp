#include "core/data/csv/units.hpp"

#include "core/data/csv/words.hpp"
#include "core/data/unicode.hpp"

namespace weft::csv {
namespace {

constexpr std::size_t kLongestUnit = 24;
constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kPrefixable =
    " m g s A K mol Hz N Pa J W C V F Ω Ω ohm Ohm S T H L l eV bar rad B Nm Wh ";
constexpr std::string_view kOtherUnits =
    " % ‰ ° °c °f degc degf deg degree degrees sec secs second seconds min minutes h hr hours day days volt "
    "volts amp amps ampere newton newtons metre metres meter meters rpm db dbm ppm psi ksi atm torr in inch "
    "ft lb lbf kgf gf gsm tex px lx count counts cycles strain microstrain µε a.u. ";

bool isSimpleUnit(std::string_view word) {
    if (isListed(word, kPrefixable) || isListed(lowerCase(word), kOtherUnits)) return true;
    for (const std::string_view prefix : {"p", "n", "µ", "μ", "u", "m", "c", "h", "k", "M", "G"}) {
        if (word.starts_with(prefix) && isListed(word.substr(prefix.size()), kPrefixable)) return true;
    }
    return false;
}

/// Removes what joins two units, or raises one to a power.
bool takeJoint(std::string_view& text) {
    for (const std::string_view joint : {"/", "*", "·", "⋅", " ", "(", ")", "²", "³", "⁻", "¹"}) {
        if (take(text, joint)) return true;
    }
    if (!take(text, "^") && !take(text, "-")) return false;
    while (!text.empty() && isDigit(text.front())) text.remove_prefix(1);
    return true;
}

/// Where the bracket opens that closes `text`.
std::size_t openingOfLastBracket(std::string_view text) {
    if (!text.ends_with(')') && !text.ends_with(']')) return kNowhere;
    const char open = text.back() == ')' ? '(' : '[';
    int depth = 0;
    for (std::size_t at = text.size(); at-- > 0;) {
        if (text[at] == text.back()) ++depth;
        if (text[at] == open && --depth == 0) return at;
    }
    return kNowhere;
}

}  // namespace

bool looksLikeUnit(std::string_view text) {
    if (text.size() > kLongestUnit) return false;
    if (text.starts_with("1/")) text.remove_prefix(1);
    bool any = false;
    while (!text.empty()) {
        std::string word;
        while (!text.empty() && !takeJoint(text)) {
            word += text.front();
            text.remove_prefix(1);
        }
        if (word.empty()) continue;
        if (word.ends_with("m2") || word.ends_with("m3") || (any && word == "s2")) word.pop_back();
        if (!isSimpleUnit(word)) return false;
        any = true;
    }
    return any;
}

bool isUnitCell(std::string_view text) {
    text = trimmed(text);
    return openingOfLastBracket(text) == 0 || unitIn(text).empty() || looksLikeUnit(text);
}

std::string unitIn(std::string_view text) {
    text = trimmed(text);
    if (openingOfLastBracket(text) == 0) text = trimmed(text.substr(1, text.size() - 2));
    const bool isNone = text.find_first_not_of("-=") == kNowhere || text == "–" || text == "1";
    return isNone ? "" : std::string(text);
}

Quantity quantityOf(std::string_view title) {
    title = trimmed(title);
    if (const std::string narrow = withNarrowForms(title); narrow != title) {
        Quantity quantity = quantityOf(narrow);
        if (!quantity.unit.empty()) return quantity;
    }
    const auto splitAt = [&](std::size_t at, std::size_t skip) {
        return Quantity{std::string(trimmed(title.substr(0, at))), unitIn(title.substr(at + skip))};
    };
    if (const std::size_t open = openingOfLastBracket(title); open != kNowhere && open > 0) {
        Quantity split = splitAt(open, 0);
        const bool isIndex = title.find_first_not_of("0123456789", open + 1) == title.size() - 1;
        const bool standsApart = split.name.size() < open || title[open] == '[';
        if (!isIndex && (standsApart || looksLikeUnit(split.unit))) return split;
    }
    for (const std::string_view joint : {"/", ", ", " in "}) {
        const std::size_t at = title.find(joint);
        if (at == kNowhere || at == 0) continue;
        Quantity split = splitAt(at, joint.size());
        if (looksLikeUnit(split.unit)) return split;
    }
    return {std::string(title)};
}

}  // namespace weft::csv
