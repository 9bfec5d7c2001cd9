#pragma once

#include <bit>
#include <string_view>
#include <type_traits>
#include <vector>

namespace weft {

static_assert(std::endian::native == std::endian::little, "binary files hold numbers as they are in memory");

/// A view of a number, or of an array of numbers, as a little-endian file holds it.
template <typename Value>
std::string_view bytesOf(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <typename Value>
std::string_view bytesOf(const std::vector<Value>& values) {
    static_assert(std::is_trivially_copyable_v<Value>);
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

}  // namespace weft
