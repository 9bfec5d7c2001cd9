#pragma once

// Turns keys of any type, in either direction, into records and back. No bit of a key is lost.

#include <array>
#include <type_traits>

#include "core/sort/record.hpp"

namespace weft::sort {

enum class KeyType { U32, I32, U64, I64, F32, F64 };
inline constexpr std::array kKeyTypeNames{"u32", "i32", "u64", "i64", "f32", "f64"};

constexpr bool isFloat(KeyType type) {
    return type == KeyType::F32 || type == KeyType::F64;
}
constexpr bool isSignedInteger(KeyType type) {
    return type == KeyType::I32 || type == KeyType::I64;
}
constexpr int bitsOf(KeyType type) {
    return type == KeyType::U32 || type == KeyType::I32 || type == KeyType::F32 ? 32 : 64;
}

/// A key is passed around as its bit pattern, in the low end of 64 bits.
struct KeyFormat {
    KeyType type = KeyType::U64;
    bool descending = false;
    bool indexed = false;  ///< records hold their place in the input, below the key

    template <class Record>
    [[nodiscard]] constexpr Record record(std::uint64_t key, std::uint64_t index) const {
        if constexpr (std::is_same_v<Record, Wide>) {
            return {index, encode(key)};
        } else {
            return static_cast<Record>(indexed ? encode(key) << 32 | index : encode(key));
        }
    }

    [[nodiscard]] constexpr std::uint64_t keyOf(std::uint64_t record) const {
        return decode(indexed ? record >> 32 : record);
    }
    [[nodiscard]] constexpr std::uint64_t keyOf(const Wide& record) const { return decode(record.key); }

private:
    [[nodiscard]] constexpr std::uint64_t sign() const { return std::uint64_t{1} << (bitsOf(type) - 1); }
    [[nodiscard]] constexpr std::uint64_t mask() const { return sign() | (sign() - 1); }
    [[nodiscard]] constexpr std::uint64_t negativeNans() const {
        return (std::uint64_t{1} << (type == KeyType::F32 ? 23 : 52)) - 1;
    }

    /// Flipping a float's bits leaves the negative NaNs below -inf. The subtraction wraps them to the top.
    [[nodiscard]] constexpr std::uint64_t encode(std::uint64_t key) const {
        if (isSignedInteger(type)) key ^= sign();
        if (isFloat(type)) key = ((key & sign()) != 0 ? ~key : key ^ sign()) - negativeNans();
        return (descending ? ~key : key) & mask();
    }

    [[nodiscard]] constexpr std::uint64_t decode(std::uint64_t code) const {
        if (descending) code = ~code;
        if (isSignedInteger(type)) code ^= sign();
        if (isFloat(type)) {
            code += negativeNans();
            code = (code & sign()) != 0 ? code ^ sign() : ~code;
        }
        return code & mask();
    }
};

/// Of an indexed record.
constexpr std::uint64_t indexOf(std::uint64_t record) {
    return record & 0xffffffff;
}
constexpr std::uint64_t indexOf(const Wide& record) {
    return record.index;
}

/// Calls `use` with a value of the narrowest record type for `count` keys.
template <class Use>
auto withRecordType(const KeyFormat& format, std::uint64_t count, const Use& use) {
    const bool narrow = bitsOf(format.type) == 32;
    if (!format.indexed && narrow) return use(std::uint32_t{});
    if (!format.indexed || (narrow && count <= std::uint64_t{1} << 32)) return use(std::uint64_t{});
    return use(Wide{});
}

}  // namespace weft::sort
