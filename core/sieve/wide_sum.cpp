#include "core/sieve/wide_sum.hpp"

#include <array>

namespace weft::sieve {

std::string WideSum::decimal() const {
    using Limbs = std::array<std::uint64_t, 4>;
    Limbs limbs{high >> 32U, high & UINT32_MAX, low >> 32U, low & UINT32_MAX};
    std::string digits;
    do {
        std::uint64_t remainder = 0;
        for (std::uint64_t& limb : limbs) {
            limb |= remainder << 32U;
            remainder = limb % 10;
            limb /= 10;
        }
        digits.insert(digits.begin(), static_cast<char>('0' + remainder));
    } while (limbs != Limbs{});
    return digits;
}

}  // namespace weft::sieve
