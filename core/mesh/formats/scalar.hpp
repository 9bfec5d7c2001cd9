#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace weft::formats {

/// The kinds of number in binary mesh files.
enum class Scalar { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float32, Float64 };

constexpr std::size_t sizeOf(Scalar type) {
    constexpr std::array<std::size_t, 10> kSizes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return kSizes[static_cast<std::size_t>(type)];
}

/// `at` need not be aligned.
template <typename Number>
Number load(const void* at, std::endian order = std::endian::little) {
    std::array<unsigned char, sizeof(Number)> bytes;
    std::memcpy(bytes.data(), at, bytes.size());
    if (order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Number>(bytes);
}

inline double loadScalar(const void* at, Scalar type, std::endian order = std::endian::little) {
    switch (type) {
        case Scalar::Int8:
            return load<std::int8_t>(at, order);
        case Scalar::Uint8:
            return load<std::uint8_t>(at, order);
        case Scalar::Int16:
            return load<std::int16_t>(at, order);
        case Scalar::Uint16:
            return load<std::uint16_t>(at, order);
        case Scalar::Int32:
            return load<std::int32_t>(at, order);
        case Scalar::Uint32:
            return load<std::uint32_t>(at, order);
        case Scalar::Int64:
            return static_cast<double>(load<std::int64_t>(at, order));
        case Scalar::Uint64:
            return static_cast<double>(load<std::uint64_t>(at, order));
        case Scalar::Float32:
            return load<float>(at, order);
        case Scalar::Float64:
            break;
    }
    return load<double>(at, order);
}

}  // namespace weft::formats
