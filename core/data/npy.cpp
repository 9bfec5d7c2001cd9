#include "core/data/npy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "core/data/npy_header.hpp"
#include "core/data/unicode.hpp"
#include "core/io/errors.hpp"

namespace weft {
namespace {

constexpr std::string_view kNumberType = "<f8";
constexpr std::string_view kCountType = "<u8";
constexpr std::string_view kTextType = "<U";  // and the number of UTF-32 characters

/// Where a column's cells lie among the rows, in bytes.
struct Slot {
    std::size_t offset = 0;
    std::size_t width = 0;
    std::size_t stride = 0;

    [[nodiscard]] std::size_t at(std::size_t row) const { return offset + row * stride; }
};

std::string typeOf(const Column& column) {
    const auto* texts = std::get_if<TextCells>(&column.cells);
    if (texts == nullptr) {
        return std::string(std::holds_alternative<NumberCells>(column.cells) ? kNumberType : kCountType);
    }
    std::size_t longest = 1;
    for (const std::string& text : *texts) {
        if (text.size() > longest) longest = std::max(longest, codePoints(text).size());
    }
    return fmt::format("{}{}", kTextType, longest);
}

std::size_t widthOf(const npy::Field& field) {
    const std::string& type = field.type;
    if (type == kNumberType || type == kCountType) return sizeof(double);
    std::uint32_t letters = 0;
    if (type.starts_with(kTextType)) std::from_chars(&type[kTextType.size()], &type[type.size()], letters);
    if (letters == 0) throw BadInput(fmt::format("the field {} has the unknown type {}", field.name, type));
    return letters * sizeof(char32_t);
}

std::vector<Slot> slotsOf(const std::vector<npy::Field>& fields, std::size_t start) {
    std::vector<Slot> slots;
    std::size_t stride = 0;
    for (const npy::Field& field : fields) {
        slots.push_back({start + stride, widthOf(field), 0});
        stride += slots.back().width;
    }
    for (Slot& slot : slots) slot.stride = stride;
    return slots;
}

template <typename Number>
void put(char* at, Number cell) {
    std::memcpy(at, &cell, sizeof cell);
}

void put(char* at, const std::string& cell) {
    for (const char32_t point : codePoints(cell)) {
        put(at, point);
        at += sizeof point;
    }
}

template <typename Number>
void get(std::string_view bytes, Number& cell) {
    std::memcpy(&cell, bytes.data(), sizeof cell);
}

void get(std::string_view bytes, std::string& cell) {
    std::u32string points(bytes.size() / sizeof(char32_t), U'\0');
    std::memcpy(points.data(), bytes.data(), bytes.size());
    points.erase(points.find_last_not_of(U'\0') + 1);
    cell = utf8Of(points);
}

Column readColumn(std::string_view bytes, const npy::Field& field, const Slot& slot, std::size_t rows) {
    Column column;
    column.quantity.name = field.name;
    if (field.type == kCountType) column.cells = CountCells();
    if (field.type.starts_with(kTextType)) column.cells = TextCells();
    std::visit(
        [&](auto& cells) {
            cells.resize(rows);
            for (std::size_t row = 0; row < rows; ++row)
                get(bytes.substr(slot.at(row), slot.width), cells[row]);
        },
        column.cells);
    return column;
}

}  // namespace

std::vector<npy::Field> npy::fieldsOf(const Table& table) {
    std::vector<Field> fields;
    fields.reserve(table.columns.size());
    for (const Column& column : table.columns) fields.push_back({column.quantity.name, typeOf(column)});
    return fields;
}

std::string npyBytes(const Table& table) {
    const std::vector<npy::Field> fields = npy::fieldsOf(table);
    const std::size_t rows = table.rowCount();
    std::string bytes = npy::headerBytes(fields, rows);
    const std::vector<Slot> slots = slotsOf(fields, bytes.size());
    if (!slots.empty()) bytes.resize(slots.front().at(rows));
    for (std::size_t i = 0; i < slots.size(); ++i) {
        std::visit(
            [&](const auto& cells) {
                for (std::size_t row = 0; row < rows; ++row) put(&bytes[slots[i].at(row)], cells.at(row));
            },
            table.columns[i].cells);
    }
    return bytes;
}

std::vector<Column> readNpyColumns(std::string_view bytes) {
    const npy::Header header = npy::readHeader(bytes);
    if (!header.array.type.empty() || header.array.shape.size() != 1) {
        throw BadInput("the array is not a table with named fields");
    }
    const std::uint64_t rows = header.array.shape.front();
    const std::vector<Slot> slots = slotsOf(header.fields, header.array.length);
    std::vector<Column> columns;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (rows > (bytes.size() - header.array.length) / slots[i].stride) {
            throw BadInput(fmt::format("the array is cut short of its {} rows", rows));
        }
        columns.push_back(readColumn(bytes, header.fields[i], slots[i], rows));
    }
    return columns;
}

}  // namespace weft
