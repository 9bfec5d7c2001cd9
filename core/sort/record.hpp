#pragma once

// Every sort works on records that order as unsigned integers: std::uint32_t, std::uint64_t or Wide.
// Records that tie are identical, so no algorithm has to be stable.

#include <cstdint>

namespace weft::sort {

/// A key with its place in the input, laid out as a little-endian integer of 128 bits.
struct alignas(16) Wide {
    std::uint64_t index;
    std::uint64_t key;

    friend constexpr bool operator==(const Wide& a, const Wide& b) {
        return a.key == b.key && a.index == b.index;
    }
    friend constexpr bool operator<(const Wide& a, const Wide& b) {
        return a.key < b.key || (a.key == b.key && a.index < b.index);
    }
};

/// The most significant word of a record.
constexpr std::uint32_t leadOf(std::uint32_t record) {
    return record;
}
constexpr std::uint64_t leadOf(std::uint64_t record) {
    return record;
}
constexpr std::uint64_t leadOf(const Wide& record) {
    return record.key;
}

template <class Record>
using Lead = decltype(leadOf(Record{}));

}  // namespace weft::sort
