#pragma once

#include <cstdint>
#include <string>

namespace weft::sieve {

/// 128 bits, which hold the sum of all primes below 2^64. MSVC has no such integer.
struct WideSum {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    void add(const WideSum& other) {
        low += other.low;
        high += other.high + (low < other.low ? 1 : 0);
    }

    void addProduct(std::uint64_t value, std::uint32_t times) {
        const std::uint64_t upper = (value >> 32U) * times;
        add({(value & UINT32_MAX) * times, 0});
        add({upper << 32U, upper >> 32U});
    }

    [[nodiscard]] std::string decimal() const;
};

}  // namespace weft::sieve
