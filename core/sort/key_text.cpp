#include "core/sort/key_text.hpp"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <utility>

#include "core/experiment/exact_integer.hpp"

namespace weft::sort {
namespace {

template <class Value>
using BitsOf = std::conditional_t<sizeof(Value) == 4, std::uint32_t, std::uint64_t>;

/// Calls `use` with the key as a value of its own type.
template <class Use>
auto withValue(std::uint64_t key, KeyType type, const Use& use) {
    const auto narrow = static_cast<std::uint32_t>(key);
    switch (type) {
        case KeyType::U32:
            return use(narrow);
        case KeyType::I32:
            return use(std::bit_cast<std::int32_t>(narrow));
        case KeyType::F32:
            return use(std::bit_cast<float>(narrow));
        case KeyType::I64:
            return use(std::bit_cast<std::int64_t>(key));
        case KeyType::F64:
            return use(std::bit_cast<double>(key));
        case KeyType::U64:
            break;
    }
    return use(key);
}

template <class Value>
std::errc parse(std::string_view text, Value& value) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return end == text.data() + text.size() ? error : std::errc::invalid_argument;
}

bool isNumber(std::string_view text) {
    double value = 0;
    return parse(text, value) != std::errc::invalid_argument;
}

template <class Value, class Read>
std::optional<Value> narrowed(Read read) {
    return std::in_range<Value>(read) ? std::optional(static_cast<Value>(read)) : std::nullopt;
}

template <class Value>
std::optional<Value> readValue(std::string_view text) {
    if (Value value{}; parse(text, value) == std::errc()) return value;
    if constexpr (std::is_integral_v<Value>) {
        if (const std::optional<Json> whole = isNumber(text) ? readExactInteger(text) : std::nullopt) {
            return whole->is_number_unsigned() ? narrowed<Value>(whole->get<std::uint64_t>())
                                               : narrowed<Value>(whole->get<std::int64_t>());
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> readKey(std::string_view text, KeyType type) {
    return withValue(0, type, [&]<class Value>(Value) -> std::optional<std::uint64_t> {
        const std::optional<Value> value = readValue<Value>(text);
        if (!value) return std::nullopt;
        return std::bit_cast<BitsOf<Value>>(*value);
    });
}

std::string whyNoKey(std::string_view text, KeyType type) {
    if (!isNumber(text)) return "is not a number";
    return withValue(0, type, [&]<class Value>(Value) {
        using Limits = std::numeric_limits<Value>;
        if constexpr (std::is_integral_v<Value>) {
            return fmt::format("does not fit {}, which holds whole numbers from {} to {}", nameOf(type),
                               Limits::min(), Limits::max());
        } else {
            return fmt::format("does not fit {}, which holds sizes from {:.1e} to {:.1e}", nameOf(type),
                               Limits::denorm_min(), Limits::max());
        }
    });
}

std::string keyText(std::uint64_t key, KeyType type) {
    return withValue(key, type, [](auto value) { return fmt::format("{}", value); });
}

double keyValue(std::uint64_t key, KeyType type) {
    return withValue(key, type, [](auto value) { return static_cast<double>(value); });
}

std::string npyCodeOf(KeyType type) {
    return nameOf(type)[0] + std::to_string(bitsOf(type) / 8);
}

}  // namespace weft::sort
