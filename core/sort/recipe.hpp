#pragma once

// Generated keys. Each is a function of the seed and its index alone, so threads may make them in any order.

#include <cmath>
#include <cstring>

#include "core/sort/audit.hpp"
#include "core/sort/key_format.hpp"

#ifdef __CUDACC__
#define WEFT_ON_BOTH __host__ __device__
#else
#define WEFT_ON_BOTH
#endif

namespace weft::sort {

enum class Distribution {
    Uniform,
    Normal,
    Zipf,
    Sorted,
    Reversed,
    NearlySorted,
    FewValues,
    AllEqual,
    OrganPipe
};
inline constexpr std::array kDistributionNames{"uniform",    "normal",    "zipf",
                                               "sorted",     "reversed",  "nearly_sorted",
                                               "few_values", "all_equal", "organ_pipe"};

struct Recipe {
    KeyFormat format;
    Distribution distribution = Distribution::Uniform;
    std::uint64_t count = 0;
    std::uint64_t seed = 1;
    std::uint64_t values = 16;  ///< of FewValues

    template <class Record>
    [[nodiscard]] WEFT_ON_BOTH Record record(std::uint64_t index) const {
        return format.record<Record>(key(index), index);
    }

    [[nodiscard]] WEFT_ON_BOTH std::uint64_t key(std::uint64_t index) const {
        const std::uint64_t random = mix(mix(seed) + index);
        switch (distribution) {
            case Distribution::Uniform:
                break;
            case Distribution::Normal:
                return normal(random);
            case Distribution::Zipf:
                return zipf(random);
            case Distribution::Sorted:
                return ranked(index, random);
            case Distribution::Reversed:
                return ranked(count - 1 - index, random);
            case Distribution::NearlySorted:
                return mix(random) % 100 == 0 ? quantile(random) : ranked(index, random);
            case Distribution::FewValues:
                return quantile(mix(mix(~seed) + random % values));
            case Distribution::AllEqual:
                return quantile(mix(seed));
            case Distribution::OrganPipe:
                return ranked(2 * index < count ? 2 * index : 2 * (count - index) - 1, random);
        }
        return quantile(random);
    }

private:
    /// From 0 up to, but not including, 1.
    static WEFT_ON_BOTH double unit(std::uint64_t fraction) {
        return static_cast<double>(fraction >> 11) * 0x1p-53;
    }

    [[nodiscard]] WEFT_ON_BOTH std::uint64_t floatKey(double value) const {
        std::uint64_t bits = 0;
        const auto single = static_cast<float>(value);
        if (format.type == KeyType::F32) std::memcpy(&bits, &single, sizeof single);
        if (format.type == KeyType::F64) std::memcpy(&bits, &value, sizeof value);
        return bits;
    }

    /// The key at `fraction` / 2^64 of the whole range of an integer type, or of 0 to 1.
    [[nodiscard]] WEFT_ON_BOTH std::uint64_t quantile(std::uint64_t fraction) const {
        if (isFloat(format.type)) return floatKey(unit(fraction));
        if (isSignedInteger(format.type)) fraction ^= std::uint64_t{1} << 63;
        return fraction >> (64 - bitsOf(format.type));
    }

    /// A random key from the `rank`th of `count` equal parts of the range.
    [[nodiscard]] WEFT_ON_BOTH std::uint64_t ranked(std::uint64_t rank, std::uint64_t random) const {
        const std::uint64_t part = ~std::uint64_t{0} / count;
        return quantile(rank * part + random % part);
    }

    /// Box and Muller's method, which stays within 8.6 deviations here: integers have room for 16.
    [[nodiscard]] WEFT_ON_BOTH std::uint64_t normal(std::uint64_t random) const {
        constexpr double kTurn = 6.283185307179586;
        const double value = std::sqrt(-2 * std::log(1 - unit(random))) * std::cos(kTurn * unit(mix(random)));
        if (isFloat(format.type)) return floatKey(value);
        return quantile(static_cast<std::uint64_t>(static_cast<std::int64_t>(value * 0x1p59)) ^
                        std::uint64_t{1} << 63);
    }

    /// Whole numbers from 1 to `count`, of which k has a chance in proportion to log(1 + 1/k), about 1/k.
    [[nodiscard]] WEFT_ON_BOTH std::uint64_t zipf(std::uint64_t random) const {
        constexpr std::uint64_t kEveryTypeHolds = 0x7ffffffe;
        const auto most = static_cast<double>(count < kEveryTypeHolds ? count : kEveryTypeHolds);
        const double value = std::floor(std::exp(unit(random) * std::log(most + 1)));
        return isFloat(format.type) ? floatKey(value) : static_cast<std::uint64_t>(value);
    }
};

}  // namespace weft::sort
