#include "core/data/npy_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "core/data/bytes.hpp"
#include "core/data/unicode.hpp"
#include "core/io/errors.hpp"

namespace weft {
namespace npy {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::size_t kSizeOffset = kMagic.size() + 2;
constexpr std::size_t kAlignment = 64;
constexpr std::size_t kLongestCount = 20;  // digits
constexpr std::size_t kLongestFirstVersionHeader = 0xFFFF - kAlignment;

std::string pythonString(std::string_view text) {
    std::string literal = "'";
    for (const char letter : validUtf8(text)) {
        if (letter == '\'' || letter == '\\' || static_cast<unsigned char>(letter) < ' ') {
            literal += fmt::format("\\x{:02x}", static_cast<int>(letter));
        } else {
            literal += letter;
        }
    }
    return literal + "'";
}

std::string framed(const std::string& description, const std::vector<std::uint64_t>& shape) {
    std::string counts;
    for (const std::uint64_t count : shape) counts += fmt::format("{}{}", counts.empty() ? "" : ", ", count);
    std::string text = fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({}{}), }}", description,
                                   counts, shape.size() == 1 ? "," : "");
    text.append(shape.size() * (kLongestCount + 2) - counts.size(), ' ');

    // Every reader knows version 1. Version 3 has UTF-8, and four bytes for the size.
    const bool isFirstVersion = isAscii(text) && text.size() <= kLongestFirstVersionHeader;
    const std::size_t sizeBytes = isFirstVersion ? 2 : 4;
    text.append(kAlignment - (kSizeOffset + sizeBytes + text.size()) % kAlignment, ' ').back() = '\n';
    const auto size = static_cast<std::uint32_t>(text.size());
    return std::string(kMagic) + (isFirstVersion ? '\1' : '\3') + '\0' +
           std::string(bytesOf(size).substr(0, sizeBytes)) + text;
}

class DictionaryReader {
public:
    explicit DictionaryReader(std::string_view text) : rest_(text) {}

    Header read() {
        items("{", "}", [this] { entry(); });
        if (!hasType_ || !hasShape_) fail();
        const std::vector<std::uint64_t>& shape = header_.array.shape;
        const auto longAxes = std::count_if(shape.begin(), shape.end(), [](auto count) { return count > 1; });
        if (isFortranOrder_ && longAxes > 1) {
            throw BadInput("the array is in Fortran order; save numpy.ascontiguousarray of it");
        }
        return header_;
    }

private:
    void entry() {
        const std::string key = text();
        expect(":");
        if (key == "descr") {
            type();
            hasType_ = true;
        } else if (key == "shape") {
            items("(", ")", [this] { header_.array.shape.push_back(count()); });
            hasShape_ = true;
        } else if (key == "fortran_order") {
            isFortranOrder_ = take("True");
            if (!isFortranOrder_) expect("False");
        } else {
            fail();
        }
    }

    void type() {
        if (!startsWith("[")) {
            header_.array.type = text();
            return;
        }
        items("[", "]", [this] {
            std::vector<std::string> parts;
            items("(", ")", [&] {
                if (startsWith("(") || startsWith("[")) throw BadInput("the array has nested fields");
                parts.push_back(text());
            });
            if (parts.size() != 2) fail();
            header_.fields.push_back({parts[0], parts[1]});
        });
    }

    template <typename ReadItem>
    void items(std::string_view open, std::string_view close, ReadItem readItem) {
        expect(open);
        while (!take(close)) {
            readItem();
            if (!startsWith(close)) expect(",");
        }
    }

    std::string text() {
        if (!startsWith("'") && !startsWith("\"")) fail();
        const char quote = next();
        std::string value;
        for (char letter = next(); letter != quote; letter = next())
            value += letter == '\\' ? escaped() : letter;
        return value;
    }

    char escaped() {
        const char letter = next();
        if (letter != 'x') return letter;
        return static_cast<char>(number(rest_.substr(0, 2), 16));
    }

    std::uint64_t count() {
        skipSpaces();
        const std::uint64_t value = number(rest_, 10);
        take("L");  // as Python 2 wrote it
        return value;
    }

    std::uint64_t number(std::string_view digits, int base) {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
        if (error != std::errc()) fail();
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return value;
    }

    char next() {
        if (rest_.empty()) fail();
        const char letter = rest_.front();
        rest_.remove_prefix(1);
        return letter;
    }

    void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size())); }

    bool startsWith(std::string_view token) {
        skipSpaces();
        return rest_.starts_with(token);
    }

    bool take(std::string_view token) {
        const bool found = startsWith(token);
        if (found) rest_.remove_prefix(token.size());
        return found;
    }

    void expect(std::string_view token) {
        if (!take(token)) fail();
    }

    [[noreturn]] static void fail() { throw BadInput("the .npy header is damaged"); }

    std::string_view rest_;
    Header header_;
    bool hasType_ = false;
    bool hasShape_ = false;
    bool isFortranOrder_ = false;
};

}  // namespace

std::string headerBytes(const std::vector<Field>& fields, std::uint64_t rows) {
    std::string list;
    for (const Field& field : fields) {
        list += fmt::format("{}({}, '{}')", list.empty() ? "" : ", ", pythonString(field.name), field.type);
    }
    return framed("[" + list + "]", {rows});
}

Header readHeader(std::string_view start) {
    if (!start.starts_with(kMagic) || start.size() < kSizeOffset) throw BadInput("it is not a .npy file");
    const int version = static_cast<unsigned char>(start[kMagic.size()]);
    if (version < 1 || version > 3) throw BadInput(fmt::format("version {} of .npy is not known", version));
    const std::size_t textOffset = kSizeOffset + (version == 1 ? 2 : 4);
    std::size_t size = 0;
    if (start.size() >= textOffset) std::memcpy(&size, &start[kSizeOffset], textOffset - kSizeOffset);
    if (start.size() < textOffset + size) throw BadInput("the .npy header is cut short");

    Header header = DictionaryReader(validUtf8(start.substr(textOffset, size))).read();
    header.array.length = textOffset + size;
    return header;
}

}  // namespace npy

std::string npyHeaderBytes(std::string_view type, const std::vector<std::uint64_t>& shape) {
    return npy::framed(npy::pythonString(type), shape);
}

NpyHeader readNpyHeader(std::string_view start) {
    NpyHeader header = npy::readHeader(start).array;
    if (header.type.empty()) throw BadInput("the array has named fields, not plain numbers");
    return header;
}

}  // namespace weft
